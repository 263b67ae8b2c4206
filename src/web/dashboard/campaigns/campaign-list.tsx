import type { ReactNode } from "react";
import { STANDARD_TEXTS } from "../../../campaigns/standard-texts.js";
import type { StoreView } from "../../../reports/store-overview.js";
import type { Campaign } from "../../../stores/campaign-settings.js";
import { useWords } from "../../shared/language.js";
import { Badge, Card } from "../parts/page.js";
import { TEXT_KINDS } from "../parts/texts.words.js";
import { EDITOR, PURPOSES } from "./campaigns.words.js";

export function isCampaign(name: string): name is Campaign {
  return Object.hasOwn(PURPOSES, name);
}

export function CampaignList({ store: { settings } }: { store: StoreView }): ReactNode {
  const t = useWords(EDITOR);
  const [kinds, purposes] = [useWords(TEXT_KINDS), useWords(PURPOSES)];
  const wording = STANDARD_TEXTS[settings.language];
  return (
    <div className="columns">
      {(Object.keys(PURPOSES) as Campaign[]).map((campaign) => {
        const { on, template, offer } = settings.campaigns[campaign];
        const edit = { href: `/campaigns/${campaign}`, label: t("edit", { campaign: kinds(campaign) }) };
        const badge = <Badge tone={on ? "good" : "neutral"}>{t(on ? "on" : "off")}</Badge>;
        return (
          <Card key={campaign} title={kinds(campaign)} badge={badge} note={purposes(campaign)} more={edit}>
            <p className={on ? "bubble" : "bubble outline"} lang={settings.language}>
              {template ??
                wording.campaigns[campaign].replace("{{reward}}", () => settings.card.reward ?? wording.reward)}
            </p>
            {offer && <small>{t("withOffer", { offer: offer.description })}</small>}
          </Card>
        );
      })}
    </div>
  );
}
