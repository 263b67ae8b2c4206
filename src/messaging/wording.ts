import type { Language } from "../stores/settings.js";

/** The words of notices, and of the way out that every text offers. The Chinese and Japanese are model-written. */
export interface Wording {
  /** After the store's name, and between sentences. */
  colon: string;
  space: string;
  replyToStop: string;
  linkToStop(link: string): string;
  confirmation(capDays: number): string;
  help(contact: string | null): string;
  test: string;
  unsubscribe: { question(store: string): string; button: string; done(store: string): string; unknown: string };
}

export const WORDING: Record<Language, Wording> = {
  en: {
    colon: ": ",
    space: " ",
    replyToStop: "Reply STOP to opt out.",
    linkToStop: (link) => `Opt out: ${link}`,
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
    colon: "：",
    space: "",
    replyToStop: "退訂請回覆STOP",
    linkToStop: (link) => `退訂 ${link}`,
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
    colon: "：",
    space: "",
    replyToStop: "配信停止はSTOPと返信",
    linkToStop: (link) => `配信停止 ${link}`,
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
