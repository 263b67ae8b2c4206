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
  chat: {
    invitation(code: string | null, capDays: number): string;
    question: string;
    button: string;
    confirmation(capDays: number): string;
  };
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
    chat: {
      invitation: (code, capDays) =>
        `Welcome!${code ? ` Your member code is ${code}. Give it at the counter to collect stamps.` : ""}\n\nMay we send you reminders and offers here, at most one every ${capDays} days? It is not a condition of purchase or of the stamp card. You can stop at any time by writing STOP or by blocking us.`,
      question: "Would you like our reminders and offers?",
      button: "Yes, I agree",
      confirmation: (capDays) => `Thank you. We will write at most once every ${capDays} days.`,
    },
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
    chat: {
      invitation: (code, capDays) =>
        `歡迎加入！${code ? `您的會員編號是 ${code}，結帳時告知店員即可集點。` : ""}\n\n是否同意我們在這裡傳送提醒與優惠？每${capDays}天最多一則。不同意也能消費與集點，隨時回覆STOP或封鎖即可退訂。`,
      question: "要接收本店的提醒與優惠嗎？",
      button: "我同意",
      confirmation: (capDays) => `謝謝您！每${capDays}天最多傳送一則訊息。`,
    },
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
    chat: {
      invitation: (code, capDays) =>
        `友だち追加ありがとうございます。${code ? `会員番号は ${code} です。レジでお伝えいただくとスタンプがたまります。` : ""}\n\nお知らせや特典をこのトークにお送りしてもよろしいですか（${capDays}日に1通まで）。同意しなくてもご購入やスタンプカードのご利用はできます。STOPの送信かブロックで、いつでも停止できます。`,
      question: "お知らせや特典を受け取りますか？",
      button: "同意する",
      confirmation: (capDays) => `ありがとうございます。お知らせは${capDays}日に1通までお送りします。`,
    },
    unsubscribe: {
      question: (store) => `${store}からのSMSを停止しますか？`,
      button: "配信を停止する",
      done: (store) => `${store}からのSMSを停止しました。スタンプはそのままご利用いただけます。`,
      unknown: "このリンクは無効です。配信停止は店頭でお申し付けください。",
    },
  },
};
