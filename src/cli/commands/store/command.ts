import { type Command, Option } from "commander";
import { TRADES } from "../../../model/presets.js";
import { Refusal } from "../../../platform/errors.js";
import type { StoreSummary, StoreView } from "../../../reports/store-overview.js";
import type { CreatedStore } from "../../../stores/create-store.js";
import { setApiAction } from "../../api-action.js";
import type { ApiClient } from "../../api-client.js";

const loadText = (): Promise<typeof import("./text.js")> => import("./text.js");

async function findBranch(api: ApiClient, wanted?: string): Promise<string> {
  const branches = await api.call<{ id: string; name: string }[]>("GET", "/v1/branches");
  const matches = branches.filter(({ name }) => wanted === undefined || name === wanted);
  if (matches.length === 1) return matches[0].id;
  throw new Refusal(`Name one of these with --branch: ${branches.map(({ name }) => name).join(", ")}.`);
}

export function addStoreCommands(program: Command): void {
  const store = program.command("store").description("create stores, and see or change their settings");

  const create = store
    .command("create")
    .description("create a store, and print its tokens this once")
    .requiredOption("--name <name>", "as customers will read it in texts")
    .requiredOption("--zone <zone>", "its time zone, such as America/Toronto")
    .requiredOption("--country <code>", "its country, such as CA")
    .addOption(new Option("--trade <trade>", "gives forecasts a head start").choices(TRADES));
  setApiAction<Record<string, string>, CreatedStore>(create, {
    admin: true,
    call: (api, { name, zone, country, trade }) =>
      api.call("POST", "/v1/stores", { name, zone, country, settings: { trade } }),
    format: ({ id, ownerToken, tabletToken }) =>
      `Store         ${id}\nOwner token   ${ownerToken}\nTablet token  ${tabletToken}\n\nKeep the tokens: they are not shown again.`,
  });

  setApiAction<object, StoreSummary[]>(store.command("list").description("list the stores"), {
    admin: true,
    call: (api) => api.call("GET", "/v1/stores"),
    format: async (stores) => (await loadText()).formatStores(stores),
  });

  setApiAction<object, StoreView>(store.command("show").description("show a store's settings"), {
    call: (api) => api.call("GET", "/v1/store"),
    format: async (view) => (await loadText()).formatStore(view),
  });

  const set = store
    .command("set")
    .description("change settings")
    .argument("<name=value...>", "such as monthlyBudget=300 hours.to=18:00");
  setApiAction<object, StoreView>(set, {
    call: async (api, _options, pairs) => {
      const { changeOf } = await import("./change-settings.js");
      const { settings } = await api.call<StoreView>("GET", "/v1/store");
      return api.call("PATCH", "/v1/store", { settings: changeOf(settings, pairs) });
    },
    format: async (view) => (await loadText()).formatStore(view),
  });

  const addTill = store
    .command("add-till")
    .description("let a till or a script post visits, and print its token this once")
    .argument("<name>", "as it will be listed among the tablets")
    .option("--branch <name>", "needed only if there are several");
  setApiAction<{ branch?: string }, { id: string; token: string }>(addTill, {
    call: async (api, { branch }, [name]) =>
      api.call("POST", "/v1/tablets", { name, branchId: await findBranch(api, branch) }),
    format: ({ token }) => `Tablet token  ${token}\n\nKeep it: it is not shown again.`,
  });
}

export interface SignInLink {
  path: string;
  url: string | null;
}

function formatSignInLink({ path, url }: SignInLink): string {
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
