import type { MessageStatus } from "../../../generated/prisma/client.js";
import type { FaultKind } from "../../../messaging/channels/channel.js";
import type { Reason } from "../../../messaging/reasons.js";
import type { Campaign } from "../../../stores/campaign-settings.js";
import { dictionary, type Phrase } from "../../shared/words.js";

export const TEXT_KINDS = dictionary({
  return: ["Right on time", "回訪提醒", "そろそろのご案内"],
  overdue: ["Overdue", "逾期問候", "ご無沙汰のご案内"],
  "win-back": ["Win back", "挽回顧客", "呼び戻し"],
  "second-visit": ["Second visit", "再次光臨", "2回目のご来店"],
  reward: ["Reward in reach", "獎勵在望", "特典まであと少し"],
  invitation: ["Invitation to agree", "訂閱邀請", "配信のご案内"],
  confirmation: ["Sign-up confirmation", "訂閱確認", "登録の確認"],
  help: ["Answer to HELP", "回覆 HELP", "HELP への返信"],
  digest: ["Weekly digest", "每週摘要", "週間レポート"],
  test: ["Test", "測試", "テスト"],
}) satisfies Record<Campaign, Phrase>;

export type TextKind = keyof typeof TEXT_KINDS;

export const TEXT_STATUSES = dictionary({
  preview: ["Preview, not sent", "預覽，未發送", "プレビュー・未送信"],
  held_out: ["Held back to compare", "對照組，未發送", "比較のため未送信"],
  queued: ["Waiting", "等待中", "送信待ち"],
  sending: ["Sending", "發送中", "送信中"],
  accepted: ["Accepted", "已受理", "受付済み"],
  sent: ["Sent", "已發送", "送信済み"],
  delivered: ["Delivered", "已送達", "配達済み"],
  unknown: ["May have been sent", "可能已發送", "送信されたか不明"],
  failed: ["Failed", "發送失敗", "送信失敗"],
  unsent: ["Did not go", "未能發出", "送れませんでした"],
  dropped: ["Called off", "已取消", "取りやめ"],
}) satisfies Record<MessageStatus, Phrase>;

/** Why a text is not planned, was called off or failed. */
export const TEXT_REASONS = dictionary({
  "no-visits": ["They have no visit on record.", "沒有來店紀錄。", "来店の記録がありません。"],
  "no-consent": ["They have not agreed to texts.", "尚未同意接收簡訊。", "SMS の受信に同意していません。"],
  "opted-out": ["They asked for no more texts.", "已退訂簡訊。", "配信を停止しています。"],
  "doubtful-reply": [
    "A reply of theirs may be a request to stop. It waits for the owner in Campaigns, under Replies.",
    "對方的回覆可能是要求退訂，正在「回覆」頁等待店主決定。",
    "配信停止の希望かもしれない返信があり、「返信」ページでオーナーの判断を待っています。",
  ],
  "no-phone": ["Their number is not known.", "沒有電話號碼。", "電話番号が未登録です。"],
  unreachable: ["Texts to their number keep failing.", "簡訊一直無法送達。", "SMS が届かない状態が続いています。"],
  "no-sender": [
    "No sender is set up that reaches them.",
    "尚未設定能傳給這位顧客的發送方式。",
    "このお客様に届く送信元が設定されていません。",
  ],
  "no-way-out": [
    "They would have no way to stop the texts.",
    "對方將無法退訂，因此不發送。",
    "配信を停止する手段がないため送りません。",
  ],
  left: ["They ended their membership.", "已退出會員。", "退会済みです。"],
  booked: ["They have a booking.", "已有預約。", "予約が入っています。"],
  "campaign-off": ["This campaign is off.", "這項簡訊已關閉。", "この配信はオフです。"],
  "too-unsure": ["Their rhythm is not clear yet.", "還看不出來店的規律。", "来店のペースがまだつかめていません。"],
  "already-texted": [
    "They have had this text since their last visit.",
    "上次來店後已發過這則簡訊。",
    "前回の来店後に送信済みです。",
  ],
  "no-likely-day": [
    "A visit is not likely enough on any day you can text.",
    "可發送的日子裡，來店機會都不夠高。",
    "送信できる日の中に、来店しそうな日がありません。",
  ],
  "not-overdue": ["They are not overdue.", "還沒超過平常的間隔。", "まだいつもの間隔の範囲内です。"],
  churned: ["They have been away too long.", "已經太久沒來。", "来店が途絶えて長すぎます。"],
  "came-back": ["They have already come a second time.", "已經來過第二次。", "すでに2回目の来店があります。"],
  "no-reward-near": [
    "They are more than one stamp from a reward.",
    "離獎勵還差一點以上。",
    "特典まであと2個以上あります。",
  ],
  history: [
    "Its moment lies in imported or restored history.",
    "時機落在匯入或還原的歷史紀錄中。",
    "タイミングが、取り込みまたは復元した過去の履歴の中にあります。",
  ],
  "awaiting-file": [
    "It waits for the next import to show whether they have come.",
    "要等下次匯入，才知道對方是否來過。",
    "来店したかどうか分かるまで、次の取り込みを待っています。",
  ],
  "files-stopped": [
    "The imported visits are more than two weeks old.",
    "匯入的來店紀錄已是兩週以前的資料。",
    "取り込んだ来店記録が2週間以上前のものです。",
  ],
  "moment-passed": ["Its moment has passed.", "已錯過時機。", "タイミングを過ぎました。"],
  "no-permitted-day": [
    "Your hours, closed days and pause between texts leave no day for it.",
    "依發送時段、公休日和簡訊間隔，沒有可發送的日子。",
    "配信時間・休業日・配信間隔の条件に合う日がありません。",
  ],
  "another-first": ["Another text comes first.", "另一則簡訊優先。", "別の配信が先に予定されています。"],
  confirming: [
    "Their number gets a confirmation first.",
    "這個號碼會先收到訂閱確認簡訊。",
    "この番号には、先に登録確認の SMS を送ります。",
  ],
  "over-budget": ["This month’s budget is used up.", "本月預算已用完。", "今月の予算を使い切りました。"],
  "saving-budget": [
    "The rest of this month’s budget is kept for likelier customers.",
    "本月剩餘預算留給更可能回訪的顧客。",
    "今月の残りの予算は、より見込みの高いお客様に使います。",
  ],
  "bad-number": ["The number cannot take texts.", "這個號碼無法接收簡訊。", "SMS を受け取れない番号です。"],
  "not-reached": ["The phone could not be reached.", "無法送達對方手機。", "端末に届きませんでした。"],
  account: ["Your sending account needs attention.", "您的發送帳戶需要處理。", "送信アカウントの確認が必要です。"],
  "this-text": ["The carrier did not deliver it.", "電信業者未遞送這則簡訊。", "通信会社が配達しませんでした。"],
  busy: ["The provider was busy.", "發送服務忙碌中。", "送信サービスが混み合っていました。"],
  "no-answer": [
    "The provider gave no clear answer.",
    "發送服務沒有明確回應。",
    "送信サービスから明確な応答がありませんでした。",
  ],
}) satisfies Record<Reason | FaultKind, Phrase>;

export type TextReason = keyof typeof TEXT_REASONS;
