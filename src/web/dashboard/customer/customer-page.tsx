import type { ReactNode } from "react";
import { useParams } from "wouter";
import type { Profile } from "../../../customers/profile/profile.js";
import { useWords } from "../../shared/language.js";
import { Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { namesNothing, useGet } from "../parts/server.js";
import { useIsOwner } from "../parts/session.js";
import { PAGES } from "../parts/shop.words.js";
import { CUSTOMER } from "./customer.words.js";
import { Gaps, NextVisit } from "./forecast.js";
import { Manage } from "./manage.js";
import { Overview } from "./overview.js";
import { Texting } from "./texting.js";
import { Timeline } from "./timeline.js";

export default function CustomerPage(): ReactNode {
  const t = useWords(CUSTOMER);
  const { id = "" } = useParams();
  const isOwner = useIsOwner();
  const query = useGet<Profile>(`/v1/customers/${encodeURIComponent(id)}`);
  const back = { href: "/customers", label: useWords(PAGES)("customers") };
  const alsoKnownBy = ({ alsoKnownBy: others }: Profile): string | false => {
    const values = others.flatMap(({ kind, value }) => (kind === "chat" ? [] : value));
    return values.length > 0 && t("alsoKnownBy", { others: values.join(", ") });
  };
  if (namesNothing(query.error)) return <Page title={t("gone")} above={back} lead={t("goneLead")} />;
  return (
    <Loaded query={query}>
      {(customer) => (
        <Page
          title={customer.label}
          above={back}
          lead={[customer.phone, customer.code, customer.chat?.provider, alsoKnownBy(customer)]
            .filter((one) => one && one !== customer.label)
            .join(" · ")}
        >
          <div className="columns">
            <div className="stack">
              <Overview {...customer} />
              {customer.forecast && !customer.left && <NextVisit {...customer.forecast} />}
              {customer.forecast && !customer.forecast.why.isFirstVisit && <Gaps {...customer.forecast} />}
            </div>
            <div className="stack">
              <Texting {...customer} />
              <Timeline events={customer.timeline} />
              {isOwner && <Manage {...customer} />}
            </div>
          </div>
        </Page>
      )}
    </Loaded>
  );
}
