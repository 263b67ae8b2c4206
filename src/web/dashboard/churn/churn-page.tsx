import { CalendarDays } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { WhatIf } from "../../../model/chain/chain.js";
import type { ChurnReport } from "../../../model/chain/report.js";
import type { ChurnRule } from "../../../model/churn-rule.js";
import { Select } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { optionsOf } from "../../shared/words.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { useAnswer } from "../parts/server.js";
import { useSettled } from "../parts/use-settled.js";
import { CHURN, RULES } from "./churn.words.js";
import { Flow } from "./flow.js";
import { Outlook, Projection } from "./projection.js";
import { WhatIfs } from "./what-ifs.js";

function Chain({ rule }: { rule: ChurnRule }): ReactNode {
  const t = useWords(CHURN);
  const [whatIf, setWhatIf] = useState<WhatIf>();
  const query = useAnswer<ChurnReport>("/v1/churn", { rule, whatIf: useSettled(whatIf) });
  return (
    <Loaded query={query}>
      {(report) =>
        report.projection.length === 0 ? (
          <div className="card">
            <Empty icon={CalendarDays}>{t("tooEarly")}</Empty>
          </div>
        ) : (
          <>
            <Outlook {...report} />
            <div className="columns">
              <div className="stack">
                <Projection {...report} />
                <WhatIfs report={report} chosen={whatIf} onChoose={setWhatIf} />
              </div>
              <Flow {...report} />
            </div>
          </>
        )
      }
    </Loaded>
  );
}

export default function ChurnPage(): ReactNode {
  const t = useWords(CHURN);
  const [rule, setRule] = useState<ChurnRule>("personal");
  return (
    <Page title={t("title")} lead={t("lead")}>
      <Chain key={rule} rule={rule} />
      <div className="narrow">
        <Select
          label={t("rule")}
          options={optionsOf(RULES, useWords(RULES))}
          value={rule}
          onChange={({ target }) => setRule(target.value as ChurnRule)}
        />
      </div>
    </Page>
  );
}
