import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../shared/button.js";
import { Field } from "../shared/field.js";
import { useWords } from "../shared/language.js";
import logo from "../shared/logo.svg";
import { ErrorNotice, Notice } from "../shared/notice.js";
import { WORDS } from "./counter.words.js";
import { pair, savedDevice } from "./device.js";
import { LanguagePicker } from "./language-picker.js";
import { movedQueues } from "./move.js";
import { queued } from "./queue.js";

/** `scanned` is the code from a QR code's link, if the page was opened by one. */
export function PairPage({ scanned }: { scanned: string }): ReactNode {
  const t = useWords(WORDS);
  const [code, setCode] = useState(scanned);
  const { mutate, error, isPending } = useMutation({ mutationFn: pair });
  useEffect(() => {
    if (scanned) mutate(scanned);
  }, [scanned, mutate]);
  const unsent = savedDevice()?.demo ? 0 : queued().length;
  return (
    <main className="pairing ground">
      <form className="stamp-card stack" action={() => mutate(code)}>
        <img src={logo} alt="" width={56} height={56} />
        <h1>{t("pairTitle")}</h1>
        <p className="muted">{t("pairHow")}</p>
        {unsent > 0 && <Notice>{t("stillHere", { n: unsent, shop: savedDevice()?.name ?? "" })}</Notice>}
        {movedQueues().length > 0 && <Notice>{t("movedHere")}</Notice>}
        <Field
          label={t("pairingCode")}
          className="code"
          placeholder="XXXX-XXXX"
          required
          maxLength={20}
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
          value={code}
          onChange={({ target }) => setCode(target.value)}
        />
        <ErrorNotice error={error} />
        <Button tone="primary" type="submit" busy={isPending}>
          {t("pair")}
        </Button>
      </form>
      <LanguagePicker />
    </main>
  );
}
