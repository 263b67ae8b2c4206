import type { Command } from "commander";
import { setApiAction } from "./api-action.js";

export interface SignInLink {
  path: string;
  url: string | null;
}

export function formatSignInLink({ path, url }: SignInLink): string {
  const step = url ? "Open this link" : "Start the server, then open this path at its address";
  return `${step}. Keep it to yourself.\n\n  ${url ?? path}`;
}

export function addSignInLinkCommand(program: Command): void {
  const command = program
    .command("sign-in-link")
    .description("print a one-time link that resets a password, or makes a new store's owner")
    .option("--login <login>", "whose password, if not the owner's");
  setApiAction<{ login?: string }, SignInLink>(command, {
    call: (api, { login }) => api.call("POST", "/v1/sign-in-links", { login }),
    format: formatSignInLink,
  });
}
