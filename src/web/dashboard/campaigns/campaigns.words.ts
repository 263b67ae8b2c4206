import type { Campaign, Placeholder } from "../../../stores/campaign-settings.js";
import { dictionary, type Phrase } from "../../shared/words.js";

export const TABS = dictionary({
  texts: ["Texts", "內容", "文面"],
  outbox: ["Outbox", "寄件匣", "送信箱"],
  replies: ["Replies", "回覆", "返信"],
  results: ["Results", "成效", "効果"],
  reach: ["Reach", "發送對象", "対象"],
});

export const PURPOSES = dictionary({
  return: [
    "Goes just as a regular is due to come back.",
    "在常客差不多該回來的時候發送。",
    "常連さんがそろそろ来店するころに送ります。",
  ],
  overdue: [
    "Goes when a regular misses their rhythm.",
    "常客超過平常的間隔時發送。",
    "いつもの間隔を過ぎたときに送ります。",
  ],
  "win-back": [
    "A last word before someone is gone.",
    "在顧客流失前的最後問候。",
    "離れてしまう前の、最後のひとことです。",
  ],
  "second-visit": [
    "Invites a first-timer to come again.",
    "邀請只來過一次的顧客再度光臨。",
    "初めてのお客様に、2回目の来店を促します。",
  ],
  reward: [
    "For a card that is full, or one stamp short.",
    "集點卡已滿或只差一點時發送。",
    "カードが満了、またはあと1個のときに送ります。",
  ],
}) satisfies Record<Campaign, Phrase>;

export const BLANKS = dictionary({
  name: ["Their name", "顧客姓名", "お客様の名前"],
  store: ["Shop name", "店名", "店名"],
  reward: ["Reward", "獎勵", "特典"],
  stampsLeft: ["Stamps to go", "還差幾點", "残りのスタンプ数"],
}) satisfies Record<Placeholder, Phrase>;

export const EDITOR = dictionary({
  on: ["On", "開啟", "オン"],
  off: ["Off", "關閉", "オフ"],
  edit: ["Edit “{campaign}”", "編輯「{campaign}」", "「{campaign}」を編集"],
  withOffer: ["Offer: {offer}", "優惠：{offer}", "クーポン：{offer}"],
  switch: ["This campaign is on", "開啟這項簡訊", "この配信をオンにする"],
  message: ["Message", "簡訊內容", "メッセージ"],
  messageHint: [
    "Your shop’s name and the way to opt out are added for you.",
    "店名和退訂方式會自動加上。",
    "店名と配信停止の案内は自動で入ります。",
  ],
  offerHint: [
    "Each text gets its own code to show at the counter. Leave the offer empty for none.",
    "每則簡訊都有專屬代碼，到櫃檯出示即可。不提供優惠請留空。",
    "SMS ごとに、レジで見せる専用コードが付きます。不要なら空欄にしてください。",
  ],
  preview: ["Preview", "預覽", "プレビュー"],
  oneMessage: [
    "It counts as one message, however long.",
    "不論長短，都以一則計算。",
    "長さにかかわらず1通と数えます。",
  ],
  length: [
    "{characters} characters, billed as {n, plural, one {# segment} other {# segments}}",
    "{characters} 個字，以 {n} 則計費",
    "{characters}文字・{n}通分の料金",
  ],
  costly: [
    "These characters make the text cost more: {characters}",
    "這些字元會讓簡訊變貴：{characters}",
    "次の文字があると料金が上がります：{characters}",
  ],
  unfinished: [
    "Check what is between the double braces, and the offer’s figures.",
    "請檢查雙大括號裡的內容和優惠的數字。",
    "二重かっこの中身と、クーポンの数値を確認してください。",
  ],
  ahead: ["The next {days} days", "未來 {days} 天", "今後{days}日間"],
  aheadNote: [
    "With this campaign on, as things stand. A visit calls its text off.",
    "依目前情況、開啟這項簡訊時的預估。顧客先來店就會取消。",
    "この配信をオンにした場合の現時点の予定です。先に来店があれば取りやめます。",
  ],
  texts: ["Texts", "簡訊", "送信数"],
  heldBack: ["and {n, number} held back", "另有對照組 {n, number} 位", "ほかに比較用 {n, number}人"],
  cost: ["Cost", "簡訊費", "送信料"],
  segments: ["{n, plural, one {# segment} other {# segments}}", "計費 {n, number} 則", "{n, number}通分"],
  offers: ["Offers", "優惠成本", "クーポン負担"],
  ifAllUsed: ["if all are used", "若全部兌換", "すべて使われた場合"],
});
