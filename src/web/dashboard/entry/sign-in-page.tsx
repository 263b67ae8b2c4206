import type { ReactNode } from "react";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import type { Entries } from "../parts/entries.js";
import { Form } from "../parts/form.js";
import { Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { useGet } from "../parts/server.js";
import { ACCOUNT } from "./account.words.js";
import { enter } from "./enter.js";
import { ENTRY } from "./entry.words.js";
import { keptSetUpLink } from "./kept-link.js";

export function LinkCommand({ text }: { text: string }): ReactNode {
  return (
    <>
      <p className="muted">{text}</p>
      {/* Outside a clone, npx would otherwise fetch whatever the registry has under this name. */}
      <code>npx --no-install regulars sign-in-link</code>
    </>
  );
}

function signIn(entries: Entries): Promise<never> {
  const credentials = { login: entries.text("login"), password: entries.secret("password") };
  return enter("/v1/session", credentials, location.origin + location.pathname + location.search);
}

function SignIn(): ReactNode {
  const t = useWords(ENTRY);
  const account = useWords(ACCOUNT);
  return (
    <Page title={t("welcomeBack")}>
      <div className="card">
        <Form onSubmit={signIn} submit={t("signIn")}>
          <Field label={account("login")} name="login" autoComplete="username" autoCapitalize="none" required />
          <Field label={account("password")} name="password" type="password" autoComplete="current-password" required />
        </Form>
      </div>
      <details>
        <summary>{t("forgot")}</summary>
        <LinkCommand text={t("forgotHint")} />
      </details>
    </Page>
  );
}

function NotSetUp(): ReactNode {
  const t = useWords(ENTRY);
  const link = keptSetUpLink();
  return (
    <Page title={t("notSetUp")}>
      <div className="card stack">
        <p>{t("notSetUpHint")}</p>
        {link && <a href={link}>{t("setUp")}</a>}
      </div>
    </Page>
  );
}

export function SignInPage(): ReactNode {
  return (
    <Loaded query={useGet<{ needed: boolean }>("/v1/setup")}>
      {({ needed }) => (needed ? <NotSetUp /> : <SignIn />)}
    </Loaded>
  );
}
