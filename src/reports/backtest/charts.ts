import type { ChartConfiguration, ChartDataset, Point } from "chart.js";
import type { BacktestReport } from "../../model/backtest/backtest.js";
import type { Finding } from "./findings.js";

export type Chart = ChartConfiguration<"bar"> | ChartConfiguration<"scatter">;

const BLUE = "#1f6fb2";
const ORANGE = "#c9610c";
const GREY = "#8a8f98";

function axis(text: string): { title: { display: true; text: string }; min: number } {
  return { title: { display: true, text }, min: 0 };
}

function line(label: string, colour: string, data: Point[]): ChartDataset<"scatter"> {
  return { label, data, showLine: true, borderColor: colour, backgroundColor: colour, borderWidth: 2 };
}

function returnsChart({ cutOffs }: BacktestReport): ChartConfiguration<"bar"> {
  return {
    type: "bar",
    data: {
      labels: cutOffs.map(({ date }) => date),
      datasets: [
        { label: "Forecast", data: cutOffs.map(({ expected }) => Math.round(expected)), backgroundColor: BLUE },
        { label: "Came", data: cutOffs.map(({ actual }) => actual), backgroundColor: ORANGE },
      ],
    },
    options: { scales: { y: axis("Customers") } },
  };
}

function calibrationChart({ calibration }: BacktestReport): ChartConfiguration<"scatter"> {
  const points = calibration.map(({ forecast, actual }) => ({ x: 100 * forecast, y: 100 * actual }));
  const diagonal = [0, 100].map((value) => ({ x: value, y: value }));
  return {
    type: "scatter",
    data: {
      datasets: [
        { ...line("This log", BLUE, points), pointRadius: 4 },
        { ...line("Perfect", GREY, diagonal), pointRadius: 0, borderDash: [5, 5] },
      ],
    },
    options: { scales: { x: axis("Chance given, %"), y: axis("Came, %") } },
  };
}

function tradeOffChart({ tradeOff, cutoffDays: inUse }: BacktestReport): ChartConfiguration<"scatter"> {
  const curve = (label: string, colour: string, figure: "reach" | "hitRate"): ChartDataset<"scatter"> => {
    const points = tradeOff.flatMap((row) => (row[figure] === null ? [] : { x: row.cutoffDays, y: 100 * row[figure] }));
    return {
      ...line(label, colour, points),
      pointRadius: points.map(({ x }) => (x === inUse ? 5 : 0)),
      pointHitRadius: 6,
    };
  };
  return {
    type: "scatter",
    data: { datasets: [curve("Repeat customers reached", BLUE, "reach"), curve("Hits", ORANGE, "hitRate")] },
    options: { scales: { x: axis("Cutoff in days (the dots mark the one in use)"), y: axis("%") } },
  };
}

/** Plain data for Chart.js, keyed by the finding that each chart goes with. */
export function chartsOf(report: BacktestReport): Partial<Record<Finding["id"], Chart>> {
  return { returns: returnsChart(report), calibration: calibrationChart(report), tradeOff: tradeOffChart(report) };
}
