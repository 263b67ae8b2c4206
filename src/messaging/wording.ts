import type { Campaign } from "../stores/campaign-settings.js";
import type { Language } from "../stores/settings.js";

/** All that customers read. The Chinese and Japanese are model-written. */
export interface Wording {
  campaigns: Record<Campaign, string>;
  /** The reward campaign's text for a card that is already full. */
  rewardWaiting: string;
  reward: string;
  /** In place of a name that the store does not know. */
  nameless: string;
  /** After the store's name, and between sentences. */
  colon: string;
  space: string;
  offer(description: string, code: string, lastDay: string): string;
  replyToStop: string;
  linkToStop(link: string): string;
  consent(store: string, capDays: number): string;
  confirmation(capDays: number): string;
  help(contact: string | null): string;
  test: string;
  unsubscribe: { question(store: string): string; button: string; done(store: string): string; unknown: string };
}

export const WORDING: Record<Language, Wording> = {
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
    colon: ": ",
    space: " ",
    offer: (description, code, lastDay) => `${description} with code ${code} until ${lastDay}.`,
    replyToStop: "Reply STOP to opt out.",
    linkToStop: (link) => `Opt out: ${link}`,
    consent: (store, capDays) =>
      `I agree to get automated reminders and offers by text from ${store}, at most one every ${capDays} days. This is not a condition of purchase or of the stamp card. Message and data rates may apply. I can opt out at any time by replying STOP or by the link in a text, and reply HELP for help.`,
    confirmation: (capDays) =>
      `You're signed up for our texts, at most one every ${capDays} days. Msg & data rates may apply.`,
    help: (contact) =>
      `These are reminders from your stamp card. For help, ${contact ? `write to ${contact}` : "ask in the shop"}.`,
    test: "This is a test from Regulars. Texting works.",
    unsubscribe: {
      question: (store) => `Stop getting texts from ${store}?`,
      button: "Stop the texts",
      done: (store) => `${store} will not text you again. Your stamps are safe.`,
      unknown: "This link is not valid. To stop the texts, please ask in the shop.",
    },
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
    colon: "：",
    space: "",
    offer: (description, code, lastDay) => `${lastDay}前出示${code}享${description}。`,
    replyToStop: "退訂請回覆STOP",
    linkToStop: (link) => `退訂 ${link}`,
    consent: (store, capDays) =>
      `我同意${store}以簡訊傳送提醒與優惠，每${capDays}天最多一則。不同意也能消費與集點。我可以隨時依簡訊中的說明免費退訂。`,
    confirmation: (capDays) => `您已訂閱本店簡訊，每${capDays}天最多一則。`,
    help: (contact) => `這是集點卡的提醒簡訊。如需協助，請${contact ? `來信 ${contact}` : "洽店內人員"}。`,
    test: "這是 Regulars 的測試簡訊，傳送正常。",
    unsubscribe: {
      question: (store) => `要停止接收${store}的簡訊嗎？`,
      button: "退訂簡訊",
      done: (store) => `${store}不會再傳簡訊給您，您的點數仍會保留。`,
      unknown: "此連結無效。如要退訂，請洽店內人員。",
    },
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
    colon: "：",
    space: "",
    offer: (description, code, lastDay) => `${lastDay}までコード${code}で${description}。`,
    replyToStop: "配信停止はSTOPと返信",
    linkToStop: (link) => `配信停止 ${link}`,
    consent: (store, capDays) =>
      `${store}からのお知らせや特典をSMSで受け取ることに同意します（${capDays}日に1通まで）。同意しなくてもご購入やスタンプカードのご利用はできます。SMSに記載の方法でいつでも配信を停止できます。`,
    confirmation: (capDays) => `SMSの登録が完了しました（${capDays}日に1通まで）。`,
    help: (contact) => `スタンプカードのお知らせです。お問い合わせは${contact ? ` ${contact} ` : "店頭"}まで。`,
    test: "Regularsのテストです。正常に送信できました。",
    unsubscribe: {
      question: (store) => `${store}からのSMSを停止しますか？`,
      button: "配信を停止する",
      done: (store) => `${store}からのSMSを停止しました。スタンプはそのままご利用いただけます。`,
      unknown: "このリンクは無効です。配信停止は店頭でお申し付けください。",
    },
  },
};
