import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import type { LinkView } from "../../../stores/staff/set-up.js";
import { callApi } from "../../shared/api.js";
import { useWords } from "../../shared/language.js";
import { Form } from "../parts/form.js";
import { Loaded, Loading } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { namesNothing } from "../parts/server.js";
import { ACCOUNT } from "./account.words.js";
import { NewPasswordField, OwnerFields, ownerOf } from "./account-fields.js";
import { enter } from "./enter.js";
import { ENTRY } from "./entry.words.js";
import { LinkCommand } from "./sign-in-page.js";

const SetUpPage = lazy(() => import("./set-up-page.js"));

function SpentLink(): ReactNode {
  const t = useWords(ENTRY);
  return (
    <Page title={t("spent")}>
      <div className="card stack">
        <LinkCommand text={t("spentHint")} />
        <a href="/">{t("signIn")}</a>
      </div>
    </Page>
  );
}

function LinkForm({ token, link: { purpose, storeName, login } }: { token: string; link: LinkView }): ReactNode {
  const t = useWords(ENTRY);
  const account = useWords(ACCOUNT);
  if (purpose === "setup") return <SetUpPage token={token} />;
  return (
    <Page title={t(purpose)} above={storeName ?? undefined} lead={login}>
      <div className="card">
        {purpose === "owner" && (
          <Form onSubmit={(entries) => enter("/v1/setup/owner", { token, owner: ownerOf(entries) })}>
            <OwnerFields />
          </Form>
        )}
        {purpose === "password" && (
          <Form onSubmit={(entries) => enter("/v1/setup/password", { token, password: entries.secret("password") })}>
            <NewPasswordField label={account("newPassword")} />
          </Form>
        )}
        {purpose === "demo" && (
          <Form onSubmit={() => enter("/v1/setup/demo", { token })} submit={t("openDemo")}>
            <p>{t("demoHint")}</p>
          </Form>
        )}
      </div>
    </Page>
  );
}

/** Every one-time link. Its token is in the fragment, which reaches no server's log. */
export function LinkPage(): ReactNode {
  const token = useLocationProperty(() => location.hash.slice(1));
  const link = useQuery({
    queryKey: ["link", token],
    queryFn: () => callApi<LinkView>("POST", "/v1/setup/check", { token }),
    staleTime: "static",
  });
  if (namesNothing(link.error)) return <SpentLink />;
  return (
    <Loaded query={link}>
      {(view) => (
        <Suspense fallback={<Loading />}>
          <LinkForm token={token} link={view} />
        </Suspense>
      )}
    </Loaded>
  );
}
