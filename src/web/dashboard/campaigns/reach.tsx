import { type ReactNode, useState } from "react";
import type { TradeOff } from "../../../reports/trade-off.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { AS_PERCENT, Chart, colour } from "../parts/chart.js";
import { Slider } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { useFormat } from "../parts/format.js";
import { Loaded, Loading } from "../parts/loaded.js";
import { Card, Figures } from "../parts/page.js";
import { saveSettings, useGet } from "../parts/server.js";
import { REACH } from "./results.words.js";

const MOST_DAYS = 90;
const WHILE_WORKING_MS = 1500;

function Curves({ rows, days }: { rows: TradeOff["rows"]; days: number }): ReactNode {
  const t = useWords(REACH);
  const format = useFormat();
  const chosen = rows.findLast(({ cutoffDays }) => cutoffDays <= days) ?? rows[0];
  const share = (value: number | null): string => (value === null ? "–" : format.percent(value));
  const curves = [
    { label: t("reached"), key: "reach", ink: colour("sky") },
    { label: t("onTime"), key: "hitRate", ink: colour("stamp") },
  ] as const;
  return (
    <>
      <Figures figures={curves.map(({ label, key }) => [label, share(chosen[key])])} />
      <Chart
        label={t("title")}
        config={{
          type: "line",
          data: {
            labels: rows.map(({ cutoffDays }) => `±${cutoffDays}`),
            datasets: curves.map(({ label, key, ink }) => ({
              label,
              data: rows.map((row) => row[key]),
              borderColor: ink,
              backgroundColor: ink,
              pointStyle: "circle",
              pointRadius: rows.map((row) => (row === chosen ? 6 : 0)),
            })),
          },
          options: { scales: { y: { max: 1, ticks: { format: AS_PERCENT } } } },
        }}
      />
    </>
  );
}

function Cutoff({ status, cutoffDays, rows }: TradeOff): ReactNode {
  const t = useWords(REACH);
  const [days, setDays] = useState(cutoffDays);
  return (
    <Form onSubmit={() => saveSettings({ cutoffDays: days })}>
      {status === "working" && <Loading label={t("working")} />}
      {status === "too-short" && <Notice>{t("tooShort")}</Notice>}
      {status === "ready" && <Curves rows={rows} days={days} />}
      <Slider
        label={t("cutoff")}
        reading={t("within", { n: days })}
        value={days}
        min={1}
        max={Math.max(MOST_DAYS, cutoffDays)}
        onChange={setDays}
      />
      {status === "ready" && <small>{t("caveat")}</small>}
    </Form>
  );
}

export function Reach(): ReactNode {
  const t = useWords(REACH);
  const query = useGet<TradeOff>("/v1/trade-off", { pollMs: ({ status }) => status === "working" && WHILE_WORKING_MS });
  return (
    <div className="narrow">
      <Card title={t("title")} note={t("note")}>
        <Loaded query={query}>{(tradeOff) => <Cutoff {...tradeOff} />}</Loaded>
      </Card>
    </div>
  );
}
