import { Stepper } from "../../../../workers/stepper.js";
import { type LoggedVisit, replay } from "../../../operations/replay/replay.js";
import type { ReplayReport } from "../../../operations/replay/report.js";
import { openApp } from "../../../platform/app.js";
import { ManualClock } from "../../../platform/clock.js";
import { Refusal } from "../../../platform/errors.js";
import { parseInput } from "../../../platform/fields.js";
import { formatPercent } from "../../../platform/figures.js";
import { BARE_DATE_MINUTE, instantOf } from "../../../platform/local-time.js";
import { digestText } from "../../../reports/digest/text.js";
import { newStoreSchema } from "../../../stores/create-store.js";
import { streamVisits } from "../../load-log.js";
import { printJson, shortTime } from "../../output.js";
import { progress } from "../../progress.js";
import { formatTable } from "../../table.js";
import type { ReplayCommandOptions } from "./command.js";

const LATEST_SHOWN = 10;

function tally<Item>(items: Item[], keyOf: (item: Item) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function formatTexts({ texts, heldOut }: ReplayReport, all: boolean): string[] {
  if (texts.length === 0) return ["No text would have gone."];
  const shown = all ? texts : texts.slice(-LATEST_SHOWN);
  const counts = tally(texts, ({ campaign }) => campaign).map(([campaign, count]) => `${count} ${campaign}`);
  const rows = shown.map(({ sentAt, customer, campaign, body }) => [shortTime(sentAt), customer, campaign, body]);
  return [
    `${counts.join(", ")}; ${heldOut} more held out.${shown.length < texts.length ? " The latest (--all lists every one):" : ""}`,
    formatTable(["Sent", "Customer", "Campaign", "Text"], rows),
  ];
}

function formatAim({ aim }: ReplayReport): string[] {
  const { reached, repeatCustomers, hitRate, blanketHitRate, note } = aim;
  if (hitRate === null || !blanketHitRate) return [];
  return [
    `Return texts reached ${reached} of ${repeatCustomers} repeat customers (${formatPercent(reached / repeatCustomers)}).
A visit followed ${formatPercent(hitRate)} of them on the day or in the next three, against ${formatPercent(blanketHitRate)} for a text to everyone seen in the last 90 days (${(hitRate / blanketHitRate).toFixed(1)} times as often).
${note}`,
  ];
}

function formatTransitions({ transitions }: ReplayReport, all: boolean): string {
  const change = ({ from, to }: ReplayReport["transitions"][number]): string => `${from ?? "first visit"} → ${to}`;
  if (!all) return formatTable(["Change", "Times"], tally(transitions, change));
  return formatTable(
    ["Day", "Customer", "Change"],
    transitions.map((transition) => [transition.day, transition.customer, change(transition)]),
  );
}

function formatReplay(report: ReplayReport, all: boolean): string {
  return [
    `Replayed ${report.customers} customers from ${report.from} to ${report.to}.`,
    "TEXTS",
    ...formatTexts(report, all),
    ...formatAim(report),
    "CHANGES OF STATE",
    formatTransitions(report, all),
    "FINAL DIGEST",
    digestText(report.digest.view).trimEnd(),
  ].join("\n\n");
}

export async function runReplay(file: string, options: ReplayCommandOptions): Promise<void> {
  const { name, zone, country, from, model, trade = null, cutoff = null, currency } = options;
  if (!zone || !country) throw new Refusal("A replay needs --zone and --country, such as America/Toronto and CA.");
  const settings = { model, trade, cutoffDays: cutoff, ...(currency ? { currency: currency.toUpperCase() } : {}) };
  const store = parseInput(newStoreSchema, { name, zone, country, settings });

  const log: LoggedVisit[] = [];
  for await (const visits of streamVisits(file, options)) {
    for (const { key, day, minute, instant, amount } of visits) {
      log.push({ customer: key, day, amount, at: instant ?? instantOf(day, minute ?? BARE_DATE_MINUTE, zone) });
    }
  }

  const clock = new ManualClock(0);
  const app = await openApp({ storage: { mode: "embedded", folder: null }, logLevel: "warn" }, clock);
  const stepper = new Stepper(app, clock);
  try {
    const stage = { app, clock, runTo: (time: number): Promise<void> => stepper.runTo(time) };
    const report = await replay(stage, log, { store, from, onProgress: progress("Replaying") });
    if (options.json) printJson(report);
    else console.log(formatReplay(report, options.all ?? false));
  } finally {
    await stepper.stop();
    await app.close();
  }
}
