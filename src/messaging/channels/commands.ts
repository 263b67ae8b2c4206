import type { Command } from "commander";
import { addLineCommand } from "./line/commands.js";
import { addTwilioCommand } from "./twilio/commands.js";

/** Under `regulars texts`. */
export function addChannelCommands(texts: Command): void {
  addTwilioCommand(texts);
  addLineCommand(texts);
}
