import type { ReactNode } from "react";
import type { WhatIf } from "../../../model/chain/chain.js";
import type { ChurnReport, StoreChain } from "../../../model/chain/report.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { Slider } from "../parts/fields.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { CHURN } from "./churn.words.js";

/** The moves that a shop can do something about. */
const LEVERS = [
  { name: "newSettle", from: "new", to: "retained" },
  { name: "regularsSlip", from: "retained", to: "dormant" },
  { name: "slippingReturn", from: "dormant", to: "returned" },
] as const;

interface WhatIfsProps {
  report: ChurnReport;
  chosen: WhatIf | undefined;
  onChoose: (change: WhatIf) => void;
}

function activeAtEnd({ projection }: StoreChain): number {
  return projection[projection.length - 1].activeWithArrivals.value;
}

export function WhatIfs({ report, chosen, onChoose }: WhatIfsProps): ReactNode {
  const t = useWords(CHURN);
  const format = useFormat();
  const { states, matrix, whatIf, projection } = report;
  const gain = whatIf && Math.round(activeAtEnd(whatIf) - activeAtEnd(report));
  const month = format.month(projection[projection.length - 1].month);
  return (
    <Card title={t("whatIf")} note={t("whatIfNote")}>
      {LEVERS.map(({ name, from, to }) => {
        const usual = matrix[states.indexOf(from)][states.indexOf(to)];
        const chance = chosen?.from === from ? chosen.chance : usual;
        return (
          <Slider
            key={name}
            label={t(name, { usual: format.percent(usual) })}
            reading={format.percent(chance)}
            value={Math.round(100 * chance)}
            min={0}
            max={100}
            onChange={(percent) => onChoose({ from, to, chance: percent / 100 })}
          />
        );
      })}
      {gain !== null && (
        <Notice tone={gain < 0 ? "warn" : "good"}>
          {t(gain < 0 ? "fewer" : "more", { n: Math.abs(gain), month })}
        </Notice>
      )}
    </Card>
  );
}
