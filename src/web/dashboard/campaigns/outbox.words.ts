import { dictionary } from "../../shared/words.js";

export const OUTBOX = dictionary({
  previews: [
    "You are not live, so new texts stop here as previews. No customer gets them.",
    "尚未正式發送，新的簡訊只會留在這裡當作預覽，顧客不會收到。",
    "本番配信前のため、新しい SMS はプレビューとしてここに残るだけで、お客様には届きません。",
  ],
  latest: ["Latest", "最新", "最近の SMS"],
  noMessages: [
    "Each text shows up here when its time comes.",
    "簡訊到了發送時間就會出現在這裡。",
    "送信の時刻になった SMS がここに表示されます。",
  ],
  planned: ["Planned", "已排定", "予定"],
  plannedNote: [
    "Each is checked again at its time, and a few are then held back to compare.",
    "每則到時都會再檢查一次，其中少數會列入對照組而不發送。",
    "送信時刻にもう一度確認し、一部は比較のため送りません。",
  ],
  nonePlanned: ["Nothing is planned.", "目前沒有排定的簡訊。", "予定はありません。"],
  noReplies: [
    "What customers write back shows up here. A STOP is honoured without you.",
    "顧客的回覆會出現在這裡。回覆 STOP 會自動退訂。",
    "お客様からの返信がここに表示されます。STOP は自動で配信停止になります。",
  ],
  stopped: ["Opted out", "已退訂", "配信停止"],
  undecided: ["Are they asking you to stop?", "對方是要退訂嗎？", "配信停止のご希望でしょうか？"],
  undecidedNote: [
    "These replies could mean either. Their writers get no promotions until the owner decides.",
    "這些回覆的意思不明確。店主決定之前，不會再傳促銷簡訊給對方。",
    "どちらとも取れる返信です。オーナーが判断するまで、この方への販促 SMS は送りません。",
  ],
  decideBy: [
    "Counts as an opt-out on {time} if nobody decides.",
    "若到 {time} 仍未決定，將視為退訂。",
    "{time} までに判断がなければ、配信停止として扱います。",
  ],
  stopTheirs: ["Stop their texts", "為對方退訂", "配信を停止する"],
  stopIsFinal: [
    "Only the customer can start the texts again.",
    "之後只有顧客本人能恢復接收。",
    "配信を再開できるのはお客様ご本人だけです。",
  ],
  keepTexting: ["Keep texting them", "繼續發送", "配信を続ける"],
  lapsed: ["Opted out, as nobody decided", "逾期未決定，已退訂", "判断がなく配信停止"],
  textsGoOn: ["Not an opt-out", "不是退訂", "配信停止ではない"],
  started: ["Asked for texts again", "要求重新接收", "再開を希望"],
});
