import { Chart as ChartJs } from "chart.js";
import { Flow as FlowElement, SankeyController, type SankeyDataPoint } from "chartjs-chart-sankey";
import type { ReactNode } from "react";
import type { ChurnReport } from "../../../model/chain/report.js";
import type { ChurnState } from "../../../model/churn-rule.js";
import { useWords } from "../../shared/language.js";
import { Chart, colour } from "../parts/chart.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { STATES } from "../parts/shop.words.js";
import { STATE_MARKS, STATE_ORDER, STILL_AROUND } from "../parts/state-marks.js";
import { Table } from "../parts/table.js";
import { CHURN } from "./churn.words.js";

ChartJs.register(SankeyController, FlowElement);

const SIDES = ["before", "after"];

const nodeOf = (side: string, state: ChurnState): string => `${side} ${state}`;
const stateOf = (node: string): ChurnState => node.split(" ")[1] as ChurnState;

function byNode<Value>(valueFor: (state: ChurnState) => Value): Record<string, Value> {
  return Object.fromEntries(
    SIDES.flatMap((side) => STATE_ORDER.map((state) => [nodeOf(side, state), valueFor(state)])),
  );
}

function FlowChart({ flows, label }: { flows: SankeyDataPoint[]; label: string }): ReactNode {
  const name = useWords(STATES);
  const format = useFormat();
  const colourOf = (node: string | undefined): string => colour(node ? STATE_MARKS[stateOf(node)] : "edge");
  const describe = ({ from, to, flow }: SankeyDataPoint): string =>
    `${name(stateOf(from))} → ${name(stateOf(to))}: ${format.number(flow, 1)}`;
  return (
    <Chart
      tall
      label={label}
      config={{
        type: "sankey",
        data: {
          datasets: [
            {
              data: flows,
              labels: byNode(name),
              priority: byNode((state) => STATE_ORDER.indexOf(state)),
              colorFrom: ({ raw }) => colourOf(raw?.from),
              colorTo: ({ raw }) => colourOf(raw?.to),
              alpha: 0.35,
              borderWidth: 0,
              nodePadding: 18,
              color: colour("ink"),
              font: { weight: 600, size: 13 },
            },
          ],
        },
        options: {
          plugins: {
            legend: { display: false },
            tooltip: { callbacks: { label: ({ raw }) => describe(raw as SankeyDataPoint) } },
          },
        },
      }}
    />
  );
}

export function Flow({ states, matrix, observed }: ChurnReport): ReactNode {
  const t = useWords(CHURN);
  const name = useWords(STATES);
  const format = useFormat();
  const targets = STATE_ORDER.filter((state) => states.includes(state));
  const entry = (table: number[][], from: string, to: string): number =>
    table[states.indexOf(from)][states.indexOf(to)];
  const flows = STILL_AROUND.flatMap((from) =>
    targets.map((to) => ({
      from: nodeOf("before", from),
      to: nodeOf("after", to),
      flow: entry(observed.moves, from, to) / observed.months.length,
    })),
  );
  return (
    <Card title={t("flow")} note={t("flowNote")}>
      <FlowChart flows={flows.filter(({ flow }) => flow > 0)} label={t("flowNote")} />
      <h3>{t("chances")}</h3>
      <Table
        label={t("chances")}
        head={["", ...targets.map((state) => name(state))]}
        rows={STILL_AROUND.map((from) => [
          name(from),
          ...targets.map((to) => (entry(matrix, from, to) < 0.005 ? "–" : format.percent(entry(matrix, from, to)))),
        ])}
      />
      <details>
        <summary>{t("meanings")}</summary>
        {targets.map((state) => (
          <p key={state} className="list-main">
            <strong>{name(state)}</strong>
            <small>{t(`${state}Means`)}</small>
          </p>
        ))}
      </details>
    </Card>
  );
}
