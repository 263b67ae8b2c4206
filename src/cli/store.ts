import { type Command, Option } from "commander";
import { TRADES } from "../model/presets.js";
import { Refusal } from "../platform/errors.js";
import type { CreatedStore } from "../stores/create-store.js";
import type { StoreSummary, StoreView } from "../stores/store-view.js";
import { setApiAction } from "./api-action.js";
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

type Tree = Record<string, unknown>;

/** A value is read as JSON, unless that would turn a phone number or a word into something else. */
function readValue(text: string): unknown {
  if (!/^([[{"]|(true|false|null|-?(0|[1-9]\d{0,8})(\.\d+)?)$)/.test(text) || text.startsWith("{{")) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(`${text} starts like JSON but is not valid JSON.`);
  }
}

/** The settings that `name=value` pairs change. A dotted name changes one part and keeps the rest. */
function changeOf(settings: Tree, pairs: string[]): Tree {
  const change: Tree = {};
  const setIn = (tree: unknown, [key, ...rest]: string[], value: unknown): unknown =>
    key === undefined ? value : { ...(tree as Tree), [key]: setIn((tree as Tree | null)?.[key], rest, value) };
  for (const pair of pairs) {
    const [, name, value] = /^([\w.-]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new Refusal(`Write ${pair} as name=value, such as monthlyBudget=300.`);
    const [setting, ...path] = name.split(".");
    change[setting] = setIn(change[setting] ?? settings[setting], path, readValue(value));
  }
  return change;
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
      const { settings } = await api.call<StoreView>("GET", "/v1/store");
      return api.call("PATCH", "/v1/store", { settings: changeOf(settings, pairs) });
    },
    format: formatStore,
  });
}
