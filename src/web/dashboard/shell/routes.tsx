import { Compass } from "lucide-react";
import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { Route, Switch } from "wouter";
import { useWords } from "../../shared/language.js";
import { Empty, Loading } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { useIsOwner } from "../parts/session.js";
import { TodayPage } from "../today/today-page.js";
import { SHELL } from "./shell.words.js";

/** Today opens at once; the other pages, and the charts with them, are fetched when first visited. */
const PAGES: { path: string; page: ComponentType; ownerOnly?: boolean }[] = [
  { path: "/", page: TodayPage },
  { path: "/customers", page: lazy(() => import("../customers/customers-page.js")) },
  { path: "/customers/:id", page: lazy(() => import("../customer/customer-page.js")) },
  { path: "/churn", page: lazy(() => import("../churn/churn-page.js")), ownerOnly: true },
  { path: "/campaigns/:part?", page: lazy(() => import("../campaigns/campaigns-page.js")), ownerOnly: true },
  { path: "/digest", page: lazy(() => import("../digest/digest-page.js")), ownerOnly: true },
  { path: "/settings/:part?", page: lazy(() => import("../settings/settings-page.js")) },
];

export function Routes(): ReactNode {
  const t = useWords(SHELL);
  const isOwner = useIsOwner();
  return (
    <Suspense fallback={<Loading />}>
      <Switch>
        {PAGES.filter(({ ownerOnly }) => isOwner || !ownerOnly).map(({ path, page: Shown }) => (
          <Route key={path} path={path}>
            <Shown />
          </Route>
        ))}
        <Route>
          <Page title={t("noPage")}>
            <Empty icon={Compass}>{t("noPageHint")}</Empty>
          </Page>
        </Route>
      </Switch>
    </Suspense>
  );
}
