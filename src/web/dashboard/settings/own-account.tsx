import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../../shared/button.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { ErrorNotice } from "../../shared/notice.js";
import { ACCOUNT } from "../entry/account.words.js";
import { NewPasswordField } from "../entry/account-fields.js";
import { LanguagePicker } from "../parts/device-language.js";
import { FormButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { Card } from "../parts/page.js";
import { call } from "../parts/server.js";
import { useSession } from "../parts/session.js";
import { OWN_ACCOUNT } from "./settings.words.js";

function changePassword(entries: Entries): Promise<void> {
  return call("PUT", "/v1/session/password", {
    current: entries.secret("current"),
    password: entries.secret("password"),
  });
}

export function OwnAccount(): ReactNode {
  const t = useWords(OWN_ACCOUNT);
  const words = useWords(ACCOUNT);
  const { account } = useSession();
  const signOut = useMutation({
    mutationFn: () => call("DELETE", "/v1/session"),
    onSuccess: () => location.replace("/"),
  });
  return (
    <Card title={t("title")} note={account ? t("signedIn", { name: account.name }) : undefined}>
      <LanguagePicker label={t("language")} />
      <ErrorNotice error={signOut.error} />
      <div className="row">
        {account && (
          <FormButton title={t("changePassword")} onSubmit={changePassword}>
            <Field label={t("current")} name="current" type="password" autoComplete="current-password" required />
            <NewPasswordField label={words("newPassword")} />
          </FormButton>
        )}
        <Button onClick={() => signOut.mutate()} busy={signOut.isPending}>
          {t("signOut")}
        </Button>
      </div>
    </Card>
  );
}
