import type { ReactNode } from "react";
import type { Profile } from "../../../customers/profile/profile.js";
import { type Day, formatDay, parseDay } from "../../../model/day.js";
import { sum } from "../../../model/statistics.js";
import { useWords } from "../../shared/language.js";
import { AS_PERCENT, BY_COLUMN, Chart, colour } from "../parts/chart.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { CUSTOMER } from "./customer.words.js";

type Forecast = NonNullable<Profile["forecast"]>;

export function NextVisit({ from, window, nextVisitByDay }: Forecast): ReactNode {
  const t = useWords(CUSTOMER);
  const format = useFormat();
  const days = nextVisitByDay.map((_, offset) => formatDay((parseDay(from) as Day) + offset));
  const dates = { from: format.date(window.from), to: format.date(window.to) };
  const chance = format.chance(sum(nextVisitByDay));
  const note = t(window.to < from ? "wasDue" : window.from <= from ? "dueBy" : "due", { ...dates, chance });
  const isInWindow = (day: string): boolean => day >= window.from && day <= window.to;
  const backgroundColor = days.map((day) => colour("stamp", isInWindow(day) ? 1 : 0.45));
  return (
    <Card title={t("nextVisit")} note={note}>
      <Chart
        label={note}
        config={{
          type: "bar",
          data: {
            labels: days.map((day) => format.date(day)),
            datasets: [{ label: t("chanceOnDay"), data: nextVisitByDay, backgroundColor }],
          },
          options: {
            interaction: BY_COLUMN,
            plugins: { legend: { display: false } },
            scales: { y: { suggestedMax: 0.02, ticks: { format: AS_PERCENT } } },
          },
        }}
      />
    </Card>
  );
}

/** The prior and the posterior are scaled to the number of gaps, so that they lie over the histogram. */
export function Gaps({ gaps, cycle, eligible, visitDays }: Forecast): ReactNode {
  const t = useWords(CUSTOMER);
  const format = useFormat();
  const total = visitDays.length - 1;
  const [days, low, high] = [cycle.days, cycle.low, cycle.high].map((value) =>
    format.number(value, value < 10 ? 1 : 0),
  );
  const note = t("cycle", { days, low, high });
  const curve = (name: "prior" | "posterior"): { type: "line"; label: string; data: number[] } => ({
    type: "line",
    label: t(name),
    data: gaps.map((bin) => bin[name] * total),
  });
  return (
    <Card title={t("gaps")} note={note}>
      <Chart<"bar" | "line">
        label={note}
        config={{
          type: "bar",
          data: {
            labels: gaps.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`)),
            datasets: [
              { ...curve("posterior"), borderColor: colour("stamp") },
              { ...curve("prior"), borderColor: colour("muted"), borderDash: [4, 4], borderWidth: 1.5 },
              { label: t("seenGaps"), data: gaps.map(({ count }) => count), backgroundColor: colour("gold", 0.65) },
            ],
          },
          options: {
            interaction: BY_COLUMN,
            scales: { x: { title: { display: true, text: t("daysBetween") } }, y: { ticks: { precision: 0 } } },
          },
        }}
      />
      <small>{t(eligible ? "clear" : "unclear")}</small>
    </Card>
  );
}
