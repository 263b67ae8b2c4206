import type { ReactNode } from "react";
import type { Preview } from "../../../visits/imports/records.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { Figures } from "../parts/page.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { Table } from "../parts/table.js";
import { IMPORT, TALLIES } from "./import.words.js";

const MOST_ROWS = 5;

export function ImportPreview(preview: Preview): ReactNode {
  const t = useWords(IMPORT);
  const [tally, amount] = [useWords(TALLIES), useWords(AMOUNTS)];
  const format = useFormat();
  const { imported, customers, newCustomers, firstDay, lastDay, layout, sample, rejected, firstRejected, warnings } =
    preview;
  const span =
    firstDay && lastDay
      ? amount("between", { low: format.yearDate(firstDay), high: format.yearDate(lastDay) })
      : undefined;
  const counts = { ...preview, ...preview.leftOut };
  const tallies = (Object.keys(TALLIES) as (keyof typeof TALLIES)[]).filter((name) => counts[name] > 0);
  return (
    <>
      {layout && <Notice tone="good">{t("layout", { layout })}</Notice>}
      <Figures
        figures={[
          [t("visits"), format.number(imported), span],
          [t("customers"), format.number(customers), t("newCustomers", { n: newCustomers })],
        ]}
      />
      {sample.length > 0 && (
        <Table
          label={t("preview")}
          head={[t("customer"), t("when"), t("amount")]}
          rows={sample
            .slice(0, MOST_ROWS)
            .map((row) => [
              row.name || row.customer,
              format.yearDateTime(row.at),
              row.amount === null ? "–" : format.money(row.amount),
            ])}
        />
      )}
      {tallies.length > 0 && <small>{tallies.map((name) => tally(name, { n: counts[name] })).join(" · ")}</small>}
      {rejected > 0 && (
        <Notice tone="warn">
          <strong>{t("rejected", { n: rejected })}</strong>
          {firstRejected.slice(0, MOST_ROWS).map(({ line, reason }) => (
            <p key={line + reason}>
              {t("line", { line })} <span lang="en">{reason}</span>
            </p>
          ))}
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          <span lang="en">{warning}</span>
        </Notice>
      ))}
    </>
  );
}
