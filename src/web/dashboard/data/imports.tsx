import { FileSpreadsheet, FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Imported } from "../../../visits/imports/records.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { Empty } from "../parts/loaded.js";
import { IMPORT } from "./import.words.js";
import { ImportDraft } from "./import-draft.js";
import { FILE_TYPES } from "./import-options.js";
import { PastImports } from "./past-imports.js";

export function Imports(): ReactNode {
  const t = useWords(IMPORT);
  const [chosen, setChosen] = useState<{ file: File; key: number }>();
  const [done, setDone] = useState<Imported>();

  function choose(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (file) setChosen({ file, key: (chosen?.key ?? 0) + 1 });
    setDone(undefined);
    // So that the same file can be chosen again once it has been corrected.
    input.value = "";
  }

  function finish(imported: Imported): void {
    setDone(imported);
    setChosen(undefined);
  }

  return (
    <div className="stack narrow">
      {done && <Notice tone="good">{t("done", { n: done.imported })}</Notice>}
      <div className="ticket drop-zone">
        <Empty icon={chosen ? FileSpreadsheet : FileUp}>
          <strong>{chosen?.file.name ?? t("choose")}</strong>
          <br />
          {t(chosen ? "chooseAnother" : "chooseHint")}
        </Empty>
        <input type="file" accept={FILE_TYPES} aria-label={t("choose")} onChange={({ target }) => choose(target)} />
      </div>
      {chosen && <ImportDraft key={chosen.key} file={chosen.file} onDone={finish} />}
      <PastImports />
    </div>
  );
}
