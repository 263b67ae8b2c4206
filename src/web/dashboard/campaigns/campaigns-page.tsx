import type { ComponentType, ReactNode } from "react";
import { Link, Redirect, useParams } from "wouter";
import type { StoreView } from "../../../reports/store-overview.js";
import { useWords } from "../../shared/language.js";
import { Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { useStore } from "../parts/server.js";
import { PAGES } from "../parts/shop.words.js";
import { CampaignEditor } from "./campaign-editor.js";
import { CampaignList, isCampaign } from "./campaign-list.js";
import { TABS } from "./campaigns.words.js";
import { Outbox } from "./outbox.js";
import { Reach } from "./reach.js";
import { Replies } from "./replies.js";
import { Results } from "./results.js";

type Tab = keyof typeof TABS;

const PARTS: Record<Tab, ComponentType<{ store: StoreView }>> = {
  texts: CampaignList,
  outbox: Outbox,
  replies: Replies,
  results: Results,
  reach: Reach,
};

export default function CampaignsPage(): ReactNode {
  const t = useWords(TABS);
  const title = useWords(PAGES)("campaigns");
  const { part = "texts" } = useParams();
  const query = useStore();
  if (isCampaign(part)) {
    return <Loaded query={query}>{(store) => <CampaignEditor key={part} store={store} campaign={part} />}</Loaded>;
  }
  if (!Object.hasOwn(PARTS, part)) return <Redirect to="/campaigns" replace />;
  const Part = PARTS[part as Tab];
  return (
    <Page title={title}>
      <nav className="tabs" aria-label={title}>
        {(Object.keys(PARTS) as Tab[]).map((tab) => (
          <Link key={tab} href={`/campaigns/${tab}`} aria-current={tab === part ? "page" : undefined}>
            {t(tab)}
          </Link>
        ))}
      </nav>
      <Loaded query={query}>{(store) => <Part store={store} />}</Loaded>
    </Page>
  );
}
