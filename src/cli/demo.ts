import type { Command } from "commander";
import type { CreatedStore } from "../stores/create-store.js";
import { setApiAction } from "./api-action.js";
import { formatSignInLink, type SignInLink } from "./sign-in-link.js";

function formatDemo(demo: CreatedStore & SignInLink): string {
  return [
    "The demo shop is ready, with a simulated year of visits. It can never send a text.",
    formatSignInLink(demo),
    `Or stay in the terminal: regulars digest --store ${demo.id}`,
  ].join("\n\n");
}

export function addDemoCommand(program: Command): void {
  const command = program
    .command("demo")
    .description("make a demo shop with a simulated year of visits, which can never send")
    .option("--language <language>", "en, zh-TW or ja; sets the shop's country too");
  setApiAction<{ language?: string }, CreatedStore & SignInLink>(command, {
    admin: true,
    call: async (api, { language }) => {
      const store = await api.call<CreatedStore>("POST", "/v1/stores/demo", { language });
      return { ...store, ...(await api.forStore(store.id).call<SignInLink>("POST", "/v1/sign-in-links", {})) };
    },
    format: formatDemo,
  });
}
