import { type Command, Option } from "commander";
import { TRADES } from "../model/presets.js";
import { Refusal } from "../platform/errors.js";
import type { StoreSummary, StoreView } from "../reports/store-overview.js";
import type { CreatedStore } from "../stores/create-store.js";
import { setApiAction } from "./api-action.js";
import type { ApiClient } from "./api-client.js";
import { formatTable, printable } from "./output.js";

function describeMode({ live, pausedReason }: StoreSummary): string {
  if (pausedReason !== null) return `paused: ${pausedReason}`;
  return live ? "live" : "previews only";
}

export function formatMode(store: StoreView): string {
  return printable(`${store.name}: ${describeMode(store)}`);
}

function formatStore(store: StoreView): string {
  const rows = Object.entries({ ...store.settings, ...store.settings.campaigns })
    .filter(([name]) => name !== "campaigns")
    .map(([name, value]) => [name in store.settings ? name : `campaigns.${name}`, JSON.stringify(value)]);
  return `${formatMode(store)}\n${store.id}, ${store.zone}, ${store.country}\n\n${formatTable(["Setting", "Value"], rows)}`;
}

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
    format: (stores) =>
      formatTable(
        ["Id", "Name", "Zone", "Texts"],
        stores.map((one) => [one.id, one.name, one.zone, describeMode(one)]),
      ),
  });

  setApiAction<object, StoreView>(store.command("show").description("show a store's settings"), {
    call: (api) => api.call("GET", "/v1/store"),
    format: formatStore,
  });

  const set = store
    .command("set")
    .description("change settings")
    .argument("<name=value...>", "such as monthlyBudget=300 hours.to=18:00");
  setApiAction<object, StoreView>(set, {
    call: async (api, _options, pairs) => {
      const { changeOf } = await import("./store-change.js");
      const { settings } = await api.call<StoreView>("GET", "/v1/store");
      return api.call("PATCH", "/v1/store", { settings: changeOf(settings, pairs) });
    },
    format: formatStore,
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
