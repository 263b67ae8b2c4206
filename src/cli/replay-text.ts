import type { ReplayReport } from "../operations/replay/report.js";
import { formatPercent } from "../platform/figures.js";
import { digestText } from "../reports/digest/text.js";
import { formatTable, shortTime } from "./output.js";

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

export function formatReplay(report: ReplayReport, all: boolean): string {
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
