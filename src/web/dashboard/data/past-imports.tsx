import type { ReactNode } from "react";
import type { ImportRecord } from "../../../visits/imports/records.js";
import { useWords } from "../../shared/language.js";
import { FormButton } from "../parts/dialog-button.js";
import { useFormat } from "../parts/format.js";
import { Loaded } from "../parts/loaded.js";
import { Badge, Card } from "../parts/page.js";
import { call, useGet } from "../parts/server.js";
import { AMOUNTS } from "../parts/shop.words.js";
import { IMPORT } from "./import.words.js";

function PastImport({ id, fileName, createdAt, imported, rejected, status }: ImportRecord): ReactNode {
  const t = useWords(IMPORT);
  const amount = useWords(AMOUNTS);
  const format = useFormat();
  return (
    <li className="list-row">
      <span className="list-main">
        <strong>{fileName}</strong>
        <small>
          {format.yearDate(createdAt)} · {amount("visits", { n: imported })}
        </small>
        {rejected > 0 && status === "published" && (
          <a className="more" href={`/v1/imports/${id}/rejected`} download>
            {t("downloadRejected", { n: rejected })}
          </a>
        )}
      </span>
      {status === "undone" ? (
        <Badge tone="neutral">{t("undone")}</Badge>
      ) : (
        <FormButton
          label={t("undo")}
          title={t("undoWhich", { fileName })}
          submit={t("undoIt")}
          onSubmit={() => call("POST", `/v1/imports/${id}/undo`)}
        >
          <p>{t("undoHint")}</p>
        </FormButton>
      )}
    </li>
  );
}

export function PastImports(): ReactNode {
  const t = useWords(IMPORT);
  return (
    <Loaded query={useGet<ImportRecord[]>("/v1/imports")}>
      {(records) =>
        records.length > 0 && (
          <Card title={t("past")}>
            <ul className="list">
              {records.map((record) => (
                <PastImport key={record.id} {...record} />
              ))}
            </ul>
          </Card>
        )
      }
    </Loaded>
  );
}
