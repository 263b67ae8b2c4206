import type { Campaign } from "../stores/campaign-settings.js";
import type { Language } from "../stores/settings.js";

/** What campaigns say unless the owner writes their own. The Chinese and Japanese are model-written. */
export interface StandardTexts {
  campaigns: Record<Campaign, string>;
  /** The reward campaign's text for a card that is already full. */
  rewardWaiting: string;
  reward: string;
  /** In place of a name that the store does not know. */
  nameless: string;
  offer(description: string, code: string, lastDay: string): string;
}

export const STANDARD_TEXTS: Record<Language, StandardTexts> = {
  en: {
    campaigns: {
      return: "Coming by soon? We look forward to seeing you.",
      overdue: "It's been a little while. We'd love to see you again.",
      "win-back": "We miss you, and your stamp card is still here. Come and say hello.",
      "second-visit": "Thanks for trying us. Your next stamp is waiting.",
      reward: "Just one more stamp to {{reward}}.",
    },
    rewardWaiting: "Your card is full. Come in for {{reward}}.",
    reward: "your reward",
    nameless: "there",
    offer: (description, code, lastDay) => `${description} with code ${code} until ${lastDay}.`,
  },
  "zh-TW": {
    campaigns: {
      return: "這幾天有空就來坐坐，期待見到您。",
      overdue: "好一陣子沒見了，歡迎再來。",
      "win-back": "好久不見，您的集點卡還在喔。",
      "second-visit": "謝謝光臨，下一點等您來集。",
      reward: "再集一點就能兌換{{reward}}。",
    },
    rewardWaiting: "點數已集滿，歡迎來兌換{{reward}}。",
    reward: "獎勵",
    nameless: "貴賓",
    offer: (description, code, lastDay) => `${lastDay}前出示${code}享${description}。`,
  },
  ja: {
    campaigns: {
      return: "またのご来店をお待ちしております。",
      overdue: "お変わりありませんか。ぜひまたお越しください。",
      "win-back": "お久しぶりです。スタンプは今もお使いいただけます。",
      "second-visit": "先日はありがとうございました。またお待ちしております。",
      reward: "あとスタンプ1個で{{reward}}です。",
    },
    rewardWaiting: "スタンプがたまりました。{{reward}}をお受け取りください。",
    reward: "特典",
    nameless: "お客",
    offer: (description, code, lastDay) => `${lastDay}までコード${code}で${description}。`,
  },
};
