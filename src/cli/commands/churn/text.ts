import type { ChainAnalysis, MatrixReport } from "../../../model/chain/analyse.js";
import type { WhatIf } from "../../../model/chain/chain.js";
import type { ChurnReport, StoreChain } from "../../../model/chain/report.js";
import type { Estimate } from "../../../model/statistics.js";
import { formatPercent } from "../../../platform/figures.js";
import { printable } from "../../output.js";
import { formatTable } from "../../table.js";

type Format = (value: number) => string;

const percent: Format = (share) => formatPercent(share);
const tenths: Format = (value) => value.toFixed(1);
const whole: Format = (value) => value.toFixed(0);

const MONTHS_SHOWN = 12;

function ranged(figure: number | Estimate, format: Format): string {
  if (typeof figure === "number") return format(figure);
  return `${format(figure.value)} (${format(figure.low)}–${format(figure.high)})`;
}

function section(title: string, header: readonly string[], rows: readonly (string | number)[][]): string[] {
  return rows.length > 0 ? [`${title}\n${formatTable(header, rows)}`] : [];
}

function grid(title: string, states: readonly string[], cells: readonly string[][]): string[] {
  return section(
    title,
    ["from \\ to", ...states],
    cells.map((row, from) => [states[from], ...row]),
  );
}

function longRunSections(chain: ChainAnalysis, intervals?: StoreChain["intervals"]): string[] {
  const { absorbing, absorptionChances, fundamental } = chain;
  const shares = Object.entries<number | Estimate>(intervals?.stationary ?? chain.stationary ?? {});
  const times = Object.entries<number | Estimate>(intervals?.timeToAbsorption ?? chain.timeToAbsorption ?? {});
  return [
    ...section(
      "Share of customers in the long run (stationary distribution)",
      ["state", "share"],
      shares.map(([state, share]) => [state, ranged(share, percent)]),
    ),
    ...section(
      printable(`Months until ${absorbing.join(" or ")}, and how many are spent in each state`),
      [
        "from",
        "months",
        ...times.map(([state]) => state),
        ...(absorbing.length > 1 ? absorbing : []).map((end) => `ends ${end}`),
      ],
      times.map(([state, months]) => [
        state,
        ranged(months, tenths),
        ...Object.values(fundamental?.[state] ?? {}).map(tenths),
        ...(absorbing.length > 1 ? absorbing : []).map((end) => percent(absorptionChances?.[state][end] ?? 0)),
      ]),
    ),
    ...chain.notes.map(printable),
  ];
}

function whatIfTitle({ states, matrix }: ChainAnalysis, { from, to, chance }: WhatIf): string {
  const now = matrix[states.indexOf(from)][states.indexOf(to)];
  return printable(`What if ${from} → ${to} were ${percent(chance)}, not ${percent(now)}?`);
}

export function describeMatrix(report: MatrixReport): string {
  const sections = (chain: ChainAnalysis): string[] => [
    ...grid(
      "Each month",
      chain.states,
      chain.matrix.map((row) => row.map(percent)),
    ),
    ...grid(
      `After month ${chain.power.months}`,
      chain.states,
      chain.power.matrix.map((row) => row.map(percent)),
    ),
    ...longRunSections(chain),
  ];
  const { whatIf } = report;
  return [...sections(report), ...(whatIf ? [whatIfTitle(report, whatIf.change), ...sections(whatIf)] : [])].join(
    "\n\n",
  );
}

function matrixSection({ states, matrix, intervals, observed }: ChurnReport): string[] {
  if (observed.months.length === 0) return [];
  const cell = (value: number, from: number, to: number): string => {
    const [low, high] = [intervals.matrix.low[from][to], intervals.matrix.high[from][to]];
    if (low === high) return value === 0 ? "–" : "100";
    return ranged({ value, low, high }, (share) => whole(100 * share));
  };
  return grid(
    `Percent who move each month, from ${observed.months[0]} to ${observed.months.at(-1)}`,
    states,
    matrix.map((row, from) => row.map((value, to) => cell(value, from, to))),
  );
}

export function describeChurn(report: ChurnReport): string {
  const { states, whatIf } = report;
  return [
    `Churn by the ${report.rule} rule. Active means new, retained or returned. Brackets hold 95% intervals.`,
    ...section(
      "Customers at each month's end",
      ["month", ...states, "won back"],
      report.history
        .slice(-MONTHS_SHOWN)
        .map(({ month, counts, wonBack }) => [month, ...Object.values(counts), wonBack]),
    ),
    ...matrixSection(report),
    ...longRunSections(report, report.intervals),
    ...section(
      "Projected active customers",
      ["month", "of today's", "with newcomers", ...(whatIf ? ["of today's, what-if"] : [])],
      report.projection.map(({ month, active, activeWithArrivals }, step) => [
        month,
        ranged(active, whole),
        ranged(activeWithArrivals, whole),
        ...(whatIf ? [ranged(whatIf.projection[step].active, whole)] : []),
      ]),
    ),
    ...section(
      "How past projections of active customers did",
      ["month", "months ahead", "projected", "actual"],
      report.trackRecord
        .slice(-MONTHS_SHOWN)
        .toSorted((a, b) => a.monthsAhead - b.monthsAhead)
        .map((past) => [past.month, past.monthsAhead, whole(past.projectedActive), past.actualActive]),
    ),
    ...(whatIf ? [whatIfTitle(report, whatIf.change), ...longRunSections(whatIf, whatIf.intervals)] : []),
  ].join("\n\n");
}
