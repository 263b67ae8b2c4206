import type { RefusalCode } from "../../platform/errors.js";
import type { Phrase } from "./words.js";

export const REFUSALS = {
  "bad-phone": [
    "That is not a possible phone number. A number from abroad starts with + and its country code.",
    "這不是有效的電話號碼。國外號碼請以 + 和國碼開頭。",
    "電話番号が正しくありません。海外の番号は + と国番号から入力してください。",
  ],
  "unlawful-hours": [
    "The law in your country does not allow texts at some of those times.",
    "您所在地的法規不允許在其中某些時段發送簡訊。",
    "その時間帯の一部は、法令により SMS を送れません。",
  ],
  "needs-budget": [
    "A shop that sends real texts needs a monthly budget.",
    "正式發送簡訊的店家必須設定每月預算。",
    "本番配信中は月の予算が必要です。",
  ],
  "budget-used": ["This month’s budget is used up.", "本月預算已用完。", "今月の予算を使い切りました。"],
  "not-ready": [
    "Something on the checklist still stands in the way.",
    "檢查清單中還有未完成的項目。",
    "チェックリストに未完了の項目があります。",
  ],
} as const satisfies Record<RefusalCode, Phrase>;
