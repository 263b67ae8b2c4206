import {
  Clock,
  Download,
  FileUp,
  type LucideIcon,
  Mail,
  Send,
  SlidersHorizontal,
  Store,
  TabletSmartphone,
  UsersRound,
} from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { Redirect, useParams } from "wouter";
import type { StoreView } from "../../../reports/store-overview.js";
import { useWords } from "../../shared/language.js";
import { Exports } from "../data/exports.js";
import { Imports } from "../data/imports.js";
import { LinkRow } from "../parts/link-row.js";
import { Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { useStore } from "../parts/server.js";
import { useIsOwner } from "../parts/session.js";
import { PAGES } from "../parts/shop.words.js";
import { Email } from "./email.js";
import { GoingLive } from "./going-live.js";
import { Hours } from "./hours.js";
import { OwnAccount } from "./own-account.js";
import { Rules } from "./rules.js";
import { SECTIONS } from "./settings.words.js";
import { Shop } from "./shop.js";
import { Staff } from "./staff.js";
import { Tablets } from "./tablets.js";

const PARTS = {
  live: [Send, GoingLive],
  shop: [Store, Shop],
  hours: [Clock, Hours],
  rules: [SlidersHorizontal, Rules],
  tablets: [TabletSmartphone, Tablets],
  staff: [UsersRound, Staff],
  email: [Mail, Email],
  import: [FileUp, Imports],
  export: [Download, Exports],
} satisfies Record<string, [LucideIcon, ComponentType<{ store: StoreView }>]>;

type Part = keyof typeof PARTS;

function Section({ part }: { part: Part }): ReactNode {
  const t = useWords(SECTIONS);
  const [, Shown] = PARTS[part];
  return (
    <Page title={t(part)} above={{ href: "/settings", label: useWords(PAGES)("settings") }}>
      <Loaded query={useStore()}>{(store) => <Shown store={store} />}</Loaded>
    </Page>
  );
}

export default function SettingsPage(): ReactNode {
  const t = useWords(SECTIONS);
  const title = useWords(PAGES)("settings");
  const isOwner = useIsOwner();
  const { part } = useParams();
  if (part)
    return isOwner && Object.hasOwn(PARTS, part) ? (
      <Section part={part as Part} />
    ) : (
      <Redirect to="/settings" replace />
    );
  return (
    <Page title={title}>
      <div className="columns">
        {isOwner && (
          <div className="card">
            <ul className="list">
              {(Object.keys(PARTS) as Part[]).map((one) => (
                <LinkRow
                  key={one}
                  href={`/settings/${one}`}
                  icon={PARTS[one][0]}
                  title={t(one)}
                  note={t(`${one}Note`)}
                />
              ))}
            </ul>
          </div>
        )}
        <OwnAccount />
      </div>
    </Page>
  );
}
