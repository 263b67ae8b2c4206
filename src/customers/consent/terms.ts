import type { Language } from "../../stores/settings.js";
import type { Store } from "../../stores/store.js";

/** The Chinese and Japanese are model-written. */
const STANDARD_TERMS: Record<Language, (store: string, capDays: number) => string> = {
  en: (store, capDays) =>
    `I agree to get automated reminders and offers by text from ${store}, at most one every ${capDays} days. This is not a condition of purchase or of the stamp card. Message and data rates may apply. I can opt out at any time by replying STOP or by the link in a text, and reply HELP for help.`,
  "zh-TW": (store, capDays) =>
    `我同意${store}以簡訊傳送提醒與優惠，每${capDays}天最多一則。不同意也能消費與集點。我可以隨時依簡訊中的說明免費退訂。`,
  ja: (store, capDays) =>
    `${store}からのお知らせや特典をSMSで受け取ることに同意します（${capDays}日に1通まで）。同意しなくてもご購入やスタンプカードのご利用はできます。SMSに記載の方法でいつでも配信を停止できます。`,
};

/** What a customer who says yes to texts agrees to. */
export function consentWording({ name, settings }: Store): string {
  return settings.consentWording ?? STANDARD_TERMS[settings.language](name, settings.capDays);
}
