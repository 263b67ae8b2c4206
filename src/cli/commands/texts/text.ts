import type { Profile } from "../../../customers/profile/profile.js";
import type { MessageView, ReplyView } from "../../../messaging/outbox.js";
import { formatMoney } from "../../../platform/money.js";
import type { CampaignPreview } from "../../../reports/campaign-preview.js";
import { printable, shortTime } from "../../output.js";
import { formatTable } from "../../table.js";

export function formatMessages(messages: MessageView[]): string {
  if (messages.length === 0) return "No texts yet.";
  return formatTable(
    ["When", "To", "Kind", "Status", "Text or reason"],
    messages.map(({ at, to, kind, status, reason, body }) => [
      shortTime(at),
      to,
      kind,
      status.replace("_", " "),
      reason ?? body,
    ]),
  );
}

export function formatReplies(replies: ReplyView[]): string {
  if (replies.length === 0) return "No replies to show.";
  const table = formatTable(
    ["When", "From", "Read as", "Reply"],
    replies.map(({ at, phone, intent, decision, body }) => [
      shortTime(at),
      phone,
      decision ? `${intent}, then ${decision.replace("_", " ")}` : intent,
      body,
    ]),
  );
  const undecided = replies.flatMap(({ id, decideBy, body }) => (decideBy ? [[id, shortTime(decideBy), body]] : []));
  if (undecided.length === 0) return table;
  return [
    table,
    "These may be requests to stop. Answer each with `regulars texts decide ID stop` or `… ordinary`.",
    formatTable(["ID", "Or it opts out at", "Reply"], undecided),
  ].join("\n\n");
}

export function formatPreview(preview: CampaignPreview): string {
  const { sample, days, texts, heldOut, segments, smsCost, mostOfferCost, currency, isEstimate, recipients } = preview;
  const money = (amount: number): string => formatMoney(amount, currency, "en");
  const costly = sample.costlyCharacters.slice(0, 8).join(" ");
  return [
    printable(sample.body),
    `Segments in this text: ${sample.segments}.${costly && ` A segment holds only 70 characters because of ${costly}`}`,
    `In the next ${days} days: ${isEstimate ? "about " : ""}${texts} texts in ${segments} segments${smsCost === null ? "" : `, about ${money(smsCost)}`}; ${heldOut} more held out.${mostOfferCost > 0 ? ` Offers would cost at most ${money(mostOfferCost)}.` : ""}`,
    recipients.length > 0 &&
      formatTable(
        ["When", "To"],
        recipients.map(({ at, to }) => [shortTime(at), to]),
      ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function formatProfile({ forecast, texting, messages }: Profile): string {
  const { next, whyNot, heldOut, paused } = texting;
  const planned = next ? [[next.campaign, `Planned for ${shortTime(next.at)}.`]] : [];
  return [
    forecast &&
      `${forecast.state}: ${forecast.reason}. Next visit most likely from ${forecast.window.from} to ${forecast.window.to}.`,
    heldOut && "They are in the holdout: their texts are recorded but not sent.",
    paused && "All texts are paused.",
    formatTable(
      ["Campaign", "As things stand"],
      [...planned, ...whyNot.map(({ campaign, reason }) => [campaign, reason])],
    ),
    formatMessages(messages),
  ]
    .filter(Boolean)
    .join("\n\n");
}
