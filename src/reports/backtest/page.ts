import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { ChartConfiguration, ChartDataset, Point } from "chart.js";
import escapeHtml from "escape-html";
import type { BacktestReport } from "../../model/backtest/backtest.js";
import { type Finding, findingsOf, introduction } from "./findings.js";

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
function chartsOf(report: BacktestReport): Partial<Record<Finding["id"], Chart>> {
  return { returns: returnsChart(report), calibration: calibrationChart(report), tradeOff: tradeOffChart(report) };
}

const STYLE = `
  body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; color: #1d2329; background: #f6f5f2 }
  h1 { overflow-wrap: anywhere }
  h2 { margin: 0; font-size: 1.2rem }
  p { max-width: 48rem }
  section { margin: 1rem 0; padding: 1.25rem; border: 1px solid #e2e0da; border-radius: 8px; background: #fff; break-inside: avoid }
  .figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(32rem, 100%), 1fr)); gap: 1.5rem }
  .chart { position: relative; height: 20rem; min-width: 0 }
  .table { overflow-x: auto }
  table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; white-space: nowrap }
  th, td { padding: .25rem .6rem; border-bottom: 1px solid #e2e0da; text-align: right }
  tr > :first-child { padding-left: 0; text-align: left }
`;

function tableHtml({ header, rows }: Finding): string {
  const row = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join("")}</tr>`;
  const body = rows.map((cells) => row(cells, "td")).join("\n");
  return `<div class="table" tabindex="0"><table>${row(header, "th")}${body}</table></div>`;
}

function chartHtml(chart: Chart): string {
  const data = escapeHtml(JSON.stringify(chart));
  return `<div class="chart"><canvas role="img" aria-label="A chart of the table that follows" data-chart="${data}"></canvas></div>`;
}

function sectionHtml(finding: Finding, chart?: Chart): string {
  const figures = `${chart ? chartHtml(chart) : ""}${finding.rows.length > 0 ? tableHtml(finding) : ""}`;
  return `<section><h2>${escapeHtml(finding.title)}</h2><p>${escapeHtml(finding.text)}</p><div class="figures">${figures}</div></section>`;
}

async function readChartLibrary(): Promise<string> {
  const folder = dirname(createRequire(import.meta.url).resolve("chart.js"));
  const source = await readFile(join(folder, "chart.umd.min.js"), "utf8");
  return source.replace(/^\/\/# sourceMappingURL=.*$/m, "");
}

/** One file that loads nothing from elsewhere and names no customer. */
export async function backtestPage(report: BacktestReport, name: string): Promise<string> {
  const charts = chartsOf(report);
  const sections = findingsOf(report).map((finding) => sectionHtml(finding, charts[finding.id]));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>Backtest of ${escapeHtml(name)}</title>
<style>${STYLE}</style>
<main>
<h1>Backtest of ${escapeHtml(name)}</h1>
<p>${escapeHtml(introduction(report))}</p>
${sections.join("\n")}
</main>
<script>${await readChartLibrary()}</script>
<script>
  Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });
  Chart.defaults.plugins.legend.labels.usePointStyle = true;
  for (const canvas of document.querySelectorAll("canvas")) new Chart(canvas, JSON.parse(canvas.dataset.chart));
</script>
</html>
`;
}
