import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { Imported, Preview } from "../../../visits/imports/records.js";
import { ApiError } from "../../shared/api.js";
import { Button } from "../../shared/button.js";
import { useWords } from "../../shared/language.js";
import { ErrorNotice } from "../../shared/notice.js";
import { Card } from "../parts/page.js";
import { useAction } from "../parts/server.js";
import { IMPORT } from "./import.words.js";
import { ImportOptions } from "./import-options.js";
import { ImportPreview } from "./import-preview.js";
import { send, type Upload } from "./upload.js";

/** For these, the server's own words name the line or the headings at fault. */
const WITH_DETAIL = ["file-columns", "file-rows"];

function Progress({ label, share }: { label: string; share: number }): ReactNode {
  return (
    <label className="stack tight">
      <small role="status">{label}</small>
      <progress value={share || undefined} />
    </label>
  );
}

/** A chosen file, previewed again whenever the way of reading it changes. Nothing is stored until the owner says so. */
export function ImportDraft({ file, onDone }: { file: File; onDone: (imported: Imported) => void }): ReactNode {
  const t = useWords(IMPORT);
  const [upload, setUpload] = useState<Upload>({ file, options: {} });
  const [header, setHeader] = useState<string[]>();
  const [share, onProgress] = useState(0);
  const { customers, options } = upload;
  const preview = useQuery({
    queryKey: ["import", useId(), options, customers?.name, customers?.lastModified],
    queryFn: async ({ signal }) => {
      const result = await send<Preview>("/v1/imports/preview", upload, { onProgress, signal });
      setHeader(result.header);
      return result;
    },
    staleTime: "static",
    gcTime: 0,
    retry: false,
  });
  const run = useAction(() => send<Imported>("/v1/imports", upload, { onProgress }));
  const problem = preview.error instanceof ApiError ? preview.error.problem : undefined;
  return (
    <Card title={t("preview")} note={t("previewNote")}>
      {preview.isPending && <Progress label={t("reading")} share={share} />}
      <ErrorNotice error={preview.error} />
      {problem && WITH_DETAIL.includes(problem.code ?? "") && <small lang="en">{problem.detail}</small>}
      {preview.data && <ImportPreview {...preview.data} />}
      <fieldset className="stack bare" disabled={run.isPending}>
        <ImportOptions
          upload={upload}
          header={header}
          preview={preview.data}
          refusal={problem?.code}
          onChange={setUpload}
        />
      </fieldset>
      {run.isPending && <Progress label={t("importing")} share={share} />}
      <ErrorNotice error={run.error} />
      {preview.data && (
        <div className="row">
          <Button tone="primary" busy={run.isPending} onClick={() => run.mutate(undefined, { onSuccess: onDone })}>
            {t("import", { n: preview.data.imported })}
          </Button>
        </div>
      )}
    </Card>
  );
}
