import type { BacktestReport } from "../../model/backtest/backtest.js";
import type { Confusion } from "../../model/backtest/returns.js";
import { DAYS_TO_PROVE_CHURN } from "../../model/backtest/timing.js";
import { formatCount, formatPercent } from "../../platform/figures.js";

/** One part of a backtest in words, the same on a terminal and on a page. */
export interface Finding {
  id: "returns" | "calibration" | "window" | "confusion" | "tradeOff" | "churn";
  title: string;
  text: string;
  header: string[];
  rows: string[][];
}

const CUTOFFS_LISTED = [3, 7, 14, 21, 28, 42, 60, 90];

function percent(share: number | null): string {
  return share === null ? "–" : formatPercent(share);
}

export function introduction({ log, sample, model, cutOffs }: BacktestReport): string {
  const sampled = Math.min(sample.atCutOffs, sample.afterVisits) < log.customers;
  return [
    `${formatCount(log.customers)} customers and ${formatCount(log.visitDays)} visit days, ${log.from} to ${log.to}.`,
    `The ${model} model was fitted at ${cutOffs.length === 1 ? "one date" : `${cutOffs.length} dates`}, on earlier visits alone.`,
    ...(sampled
      ? [
          `Returns are judged on ${formatCount(sample.atCutOffs)} customers and timing on ${formatCount(sample.afterVisits)}, drawn at random.`,
        ]
      : []),
  ].join(" ");
}

function returns({ cutOffs, horizonDays, forecastOverActual }: BacktestReport): Finding {
  const ratio =
    forecastOverActual === null
      ? "Nobody did."
      : `Forecast over actual is ${forecastOverActual.toFixed(2)}; 1 is right.`;
  return {
    id: "returns",
    title: "How many came back",
    text: `Customers who came within ${horizonDays} days of each cut-off. ${ratio} Those first seen after a cut-off are skipped.`,
    header: ["cut-off", "model", "customers", "skipped", "forecast", "came"],
    rows: cutOffs.map(({ date, source, scored, skipped, expected, actual }) => [
      date,
      source,
      ...[scored, skipped, expected, actual].map(formatCount),
    ]),
  };
}

function calibration(report: BacktestReport): Finding {
  return {
    id: "calibration",
    title: "Do the chances hold?",
    text: "Of the customers given a 30% chance of coming, about 30% should come. A row with few forecasts can be far off by luck.",
    header: ["chance given", "forecasts", "mean chance", "came"],
    rows: report.calibration.map(({ from, to, forecasts, forecast, actual }) => [
      `${formatCount(100 * from)}–${formatCount(100 * to)}%`,
      formatCount(forecasts),
      percent(forecast),
      percent(actual),
    ]),
  };
}

function windowCoverage({ window }: BacktestReport): Finding {
  const { returns, early, inside, late } = window;
  return {
    id: "window",
    title: "The 80% window",
    text:
      returns === 0
        ? "No eligible customer came back in the days judged, so the window cannot be checked."
        : `${percent(window.coverage)} of ${formatCount(returns)} returns by eligible customers fell in the window given at the visit before.`,
    header: ["next visit", "returns", "share"],
    rows: Object.entries(returns > 0 ? { early, inside, late } : {}).map(([place, some]) => [
      place,
      formatCount(some),
      percent(some / returns),
    ]),
  };
}

function confusion({ confusion: { interval, chance }, horizonDays }: BacktestReport): Finding {
  const tables = [interval.everyone, interval.eligible, chance.everyone, chance.eligible];
  const counted = (name: keyof Confusion): string[] => tables.map((table) => formatCount(table[name] ?? 0));
  const shares = (name: keyof Confusion): string[] => tables.map((table) => percent(table[name]));
  return {
    id: "confusion",
    title: "Will they come: yes or no?",
    text: `The classic test says yes when the last visit plus the cycle's credible interval reaches into the next ${horizonDays} days. The other says yes at a chance of 50% or more. An accuracy means little unless it beats always saying yes, and always saying no.`,
    header: ["", "classic, all", "classic, eligible", "50%, all", "50%, eligible"],
    rows: [
      ["said yes, came", ...counted("truePositive")],
      ["said yes, stayed away", ...counted("falsePositive")],
      ["said no, came", ...counted("falseNegative")],
      ["said no, stayed away", ...counted("trueNegative")],
      ["sensitivity", ...shares("sensitivity")],
      ["specificity", ...shares("specificity")],
      ["accuracy", ...shares("accuracy")],
      ["always yes", ...shares("alwaysYes")],
      ["always no", ...shares("alwaysNo")],
    ],
  };
}

function tradeOff(report: BacktestReport): Finding {
  return {
    id: "tradeOff",
    title: "The filter's cutoff: reach against hits",
    text: "The shares of repeat customers who pass the filter and who would get a timed text, before hours, cap and holdout. A hit is a visit on the text's day or the next three. No text was sent, so this shows who and when, not cause.",
    header: ["cutoff in days", "eligible", "reached", "texts", "hits"],
    rows: report.tradeOff
      .filter(({ cutoffDays }) => CUTOFFS_LISTED.includes(cutoffDays) || cutoffDays === report.cutoffDays)
      .map(({ cutoffDays, eligible, reach, texts, hitRate }) => [
        `${cutoffDays}${cutoffDays === report.cutoffDays ? " (in use)" : ""}`,
        percent(eligible),
        percent(reach),
        formatCount(texts),
        percent(hitRate),
      ]),
  };
}

function churn({ churn: { called, returned, share } }: BacktestReport): Finding {
  return {
    id: "churn",
    title: "Did the churned stay away?",
    text:
      called === 0
        ? `Nobody was called churned with ${DAYS_TO_PROVE_CHURN} days of the log left to check it.`
        : `Of ${formatCount(called)} customers called churned, ${formatCount(returned)} (${percent(share)}) came back within ${DAYS_TO_PROVE_CHURN} days.`,
    header: [],
    rows: [],
  };
}

export function findingsOf(report: BacktestReport): Finding[] {
  return [returns, calibration, windowCoverage, confusion, tradeOff, churn].map((describe) => describe(report));
}
