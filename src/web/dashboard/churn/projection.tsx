import type { ChartDataset } from "chart.js";
import type { ReactNode } from "react";
import type { ChurnReport, ProjectedMonth } from "../../../model/chain/report.js";
import { useWords } from "../../shared/language.js";
import { BY_COLUMN, Chart, colour } from "../parts/chart.js";
import { useFormat } from "../parts/format.js";
import { Card, type Figure, Figures } from "../parts/page.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { CHURN } from "./churn.words.js";

const MONTHS_BACK = 12;

export function Outlook({ history, projection, timeToAbsorption }: ChurnReport): ReactNode {
  const t = useWords(CHURN);
  const amount = useWords(AMOUNTS);
  const format = useFormat();
  const [now, then] = [history[history.length - 1], projection[projection.length - 1]];
  const { value, low, high } = then.activeWithArrivals;
  const range = amount("between", { low: format.number(low), high: format.number(high) });
  const figures: Figure[] = [
    [t("active"), format.number(now.active), t("endOf", { month: format.month(now.month) })],
    [t("by", { month: format.month(then.month) }), format.number(value), range],
  ];
  for (const state of ["retained", "new"] as const) {
    const months = timeToAbsorption?.[state];
    if (months) figures.push([t(`${state}Lasts`), t("months", { n: Math.round(months) }), t("onAverage")]);
  }
  return (
    <div className="card">
      <Figures figures={figures} />
    </div>
  );
}

export function Projection({ history, projection, whatIf, trackRecord }: ChurnReport): ReactNode {
  const t = useWords(CHURN);
  const format = useFormat();
  const past = history.slice(-MONTHS_BACK);
  const ahead = (months: ProjectedMonth[], pick: (month: ProjectedMonth) => number): (number | null)[] => [
    ...past.map(({ active }, index) => (index === past.length - 1 ? active : null)),
    ...months.map((month) => Math.round(pick(month))),
  ];
  const band = { borderWidth: 0, backgroundColor: colour("leaf", 0.14) };
  const dashed = { borderDash: [5, 4], borderWidth: 2, borderColor: colour("edge") };
  const datasets: ChartDataset<"line", (number | null)[]>[] = [
    { label: t("soFar"), data: past.map(({ active }) => active), borderColor: colour("ink") },
    { label: t("likely"), data: ahead(projection, (one) => one.activeWithArrivals.value), borderColor: colour("leaf") },
    { ...band, data: ahead(projection, (one) => one.activeWithArrivals.low) },
    { ...band, data: ahead(projection, (one) => one.activeWithArrivals.high), fill: "-1" },
    { ...dashed, label: t("nobodyNew"), data: ahead(projection, (one) => one.active.value) },
  ];
  if (whatIf) {
    const data = ahead(whatIf.projection, (one) => one.activeWithArrivals.value);
    datasets.push({ label: t("whatIf"), data, borderColor: colour("stamp") });
  }
  const checked = trackRecord.findLast(({ monthsAhead }) => monthsAhead === 1);
  return (
    <Card title={t("projection")} note={t("projectionNote")}>
      <Chart
        label={t("projectionNote")}
        config={{
          type: "line",
          data: { labels: [...past, ...projection].map(({ month }) => format.month(month)), datasets },
          options: {
            interaction: BY_COLUMN,
            plugins: {
              legend: { labels: { filter: ({ text }) => Boolean(text) } },
              tooltip: { filter: ({ dataset }) => Boolean(dataset.label) },
            },
          },
        }}
      />
      {checked && (
        <small>
          {t("trackRecord", {
            month: format.month(checked.month),
            projected: format.number(checked.projectedActive),
            actual: format.number(checked.actualActive),
          })}
        </small>
      )}
    </Card>
  );
}
