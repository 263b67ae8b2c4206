import type { ReactNode } from "react";
import type { Estimate } from "../../../model/statistics.js";
import type { Results as Measured } from "../../../reports/results.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { Loaded } from "../parts/loaded.js";
import { Card, type Figure, Figures } from "../parts/page.js";
import { useGet } from "../parts/server.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { RESULTS, VERDICTS } from "./results.words.js";

function Verdict({ results }: { results: Measured }): ReactNode {
  const t = useWords(RESULTS);
  const verdicts = useWords(VERDICTS);
  const amount = useWords(AMOUNTS);
  const format = useFormat();
  const { verdict, profitVerdict, extraVisits, lift, extraSpend, profit } = results;

  function figure(label: string, estimate: Estimate | null, write: (value: number) => string): Figure[] {
    if (!estimate) return [];
    const [value, low, high] = [estimate.value, estimate.low, estimate.high].map(write);
    // A big number would be remembered as a result, however wide its range.
    const isUnclear = estimate.low <= 0 && estimate.high >= 0;
    return [[label, isUnclear ? t("unclear") : value, amount("between", { low, high })]];
  }

  const figures = [
    ...figure(t("extraVisits"), extraVisits, (value) => format.number(value)),
    ...figure(t("lift"), lift, (value) => format.percent(value)),
    ...figure(t("extraSpend"), extraSpend, (value) => format.roughMoney(value)),
    ...figure(t("profit"), profit, (value) => format.roughMoney(value)),
  ];
  const isOpenOnProfit = verdict !== "too-early" && profitVerdict === "too-early";
  const note = isOpenOnProfit ? t("profitOpen") : t(figures.length > 0 ? "ranges" : "needs");
  const prices = profitVerdict === "no-prices" ? { href: "/settings/shop", label: verdicts("no-prices") } : undefined;
  return (
    <Card title={verdicts(verdict)} note={verdict === "no-holdout" ? t("noHoldout") : note} more={prices}>
      {figures.length > 0 && <Figures figures={figures} />}
    </Card>
  );
}

export function Results({ store }: { store: StoreView }): ReactNode {
  const t = useWords(RESULTS);
  const format = useFormat();
  return (
    <Loaded query={useGet<Measured>("/v1/results")}>
      {(results) => (
        <>
          {results.isSimulated ? <Notice>{t("simulated")}</Notice> : !store.live && <Notice>{t("notLive")}</Notice>}
          <Verdict results={results} />
          <Card title={t("how")} note={t("howNote", { share: format.percent(store.settings.holdoutPercent / 100) })}>
            <Figures
              figures={[
                [t("texted"), format.number(results.texted)],
                [t("heldOut"), format.number(results.heldOut)],
                [t("waiting"), format.number(results.waiting)],
                [t("cost"), format.roughMoney(results.cost)],
              ]}
            />
          </Card>
        </>
      )}
    </Loaded>
  );
}
