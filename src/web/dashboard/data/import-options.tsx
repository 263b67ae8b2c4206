import { type ReactNode, useEffect, useRef } from "react";
import type { Preview } from "../../../visits/imports/records.js";
import { Checkbox, Field, Select } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { optionsOf } from "../../shared/words.js";
import { COLUMNS, ENCODINGS, OPTIONS } from "./import.words.js";
import type { Upload } from "./upload.js";

export const FILE_TYPES = ".csv,.tsv,.txt,.xlsx";

/** The refusals that an option under "How the file is read" mends. */
const MENDED_HERE = ["file-date-order", "file-decimal", "file-columns"];

interface ImportOptionsProps {
  upload: Upload;
  /** Unknown until the file has been read once. */
  header: string[] | undefined;
  preview: Preview | undefined;
  refusal: string | undefined;
  onChange: (upload: Upload) => void;
}

export function ImportOptions({ upload, header, preview, refusal, onChange }: ImportOptionsProps): ReactNode {
  const t = useWords(OPTIONS);
  const columns = useWords(COLUMNS);
  const encodings = optionsOf(ENCODINGS, useWords(ENCODINGS));
  const { options } = upload;
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (details.current && MENDED_HERE.includes(refusal ?? "")) details.current.open = true;
  }, [refusal]);

  function set(name: string, value: string): void {
    if (value !== (options[name] ?? "")) onChange({ ...upload, options: { ...options, [name]: value } });
  }

  function choice(name: string, label: string, choices: Record<string, string>, hint?: string): ReactNode {
    return (
      <Select
        key={name}
        label={label}
        hint={hint}
        options={choices}
        value={options[name] ?? ""}
        onChange={({ target }) => set(name, target.value)}
      />
    );
  }

  function typed(name: string, label: string): ReactNode {
    return (
      <Field
        key={name}
        label={label}
        defaultValue={options[name]}
        maxLength={200}
        onKeyDown={({ key, currentTarget, nativeEvent }) =>
          key === "Enter" && !nativeEvent.isComposing && currentTarget.blur()
        }
        onBlur={({ target }) => set(name, target.value.trim())}
      />
    );
  }

  const headings = Object.fromEntries((header ?? []).filter(Boolean).map((heading) => [heading, heading]));
  const automatic = (found?: string): Record<string, string> => ({
    "": found ? t("found", { heading: found }) : t("automatic"),
  });
  return (
    <>
      {!/\.xlsx$/i.test(upload.file.name) && choice("encoding", t("encoding"), encodings)}
      {header && choice("consentColumn", t("consent"), { "": t("noConsent"), ...headings }, t("consentHint"))}
      <Checkbox
        label={t("stamps")}
        role="switch"
        onChange={({ target }) => set("stamps", target.checked ? "true" : "")}
      />
      <details ref={details}>
        <summary>{t("reading")}</summary>
        <div className="pairs">
          {choice("dateOrder", t("dateOrder"), { ...automatic(), dmy: t("dmy"), mdy: t("mdy"), ymd: t("ymd") })}
          {choice("decimal", t("decimal"), { ...automatic(), point: "1,234.50", comma: "1.234,50" })}
          {(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((role) =>
            header
              ? choice(`${role}Column`, columns(role), { ...automatic(preview?.columns[role]), ...headings })
              : typed(`${role}Column`, columns(role)),
          )}
          {typed("sheet", t("sheet"))}
        </div>
        <Field
          label={t("customers")}
          hint={t("customersHint")}
          type="file"
          accept={FILE_TYPES}
          onChange={({ target }) => onChange({ ...upload, customers: target.files?.[0] })}
        />
      </details>
    </>
  );
}
