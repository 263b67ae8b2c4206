import type { Command } from "commander";
import { setApiAction } from "./api-action.js";

export function addSignInLinkCommand(program: Command): void {
  const command = program
    .command("sign-in-link")
    .description("print a one-time link that resets a password, or makes a new store's owner")
    .option("--login <login>", "whose password, if not the owner's");
  setApiAction<{ login?: string }, { path: string; url: string | null }>(command, {
    call: (api, { login }) => api.call("POST", "/v1/sign-in-links", { login }),
    format: ({ path, url }) =>
      url
        ? `Open this link. It works once, so keep it to yourself.\n\n  ${url}`
        : `Start the server, then open this path at its address. It works once, so keep it to yourself.\n\n  ${path}`,
  });
}
