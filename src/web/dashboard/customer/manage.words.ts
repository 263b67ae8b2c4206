import { dictionary } from "../../shared/words.js";

export const MANAGE = dictionary({
  title: ["Their details", "顧客資料", "お客様情報"],
  rename: ["Change name", "修改姓名", "名前を変更"],
  name: ["Name", "姓名", "名前"],
  renumber: ["Change number", "修改號碼", "番号を変更"],
  phone: ["New phone number", "新的電話號碼", "新しい電話番号"],
  consent: ["They agreed to texts at this number", "顧客同意用這個號碼接收簡訊", "この番号での SMS 受信に同意を得た"],
  consentHint: [
    "What they agreed for the old number does not carry over.",
    "舊號碼的同意不會沿用。",
    "以前の番号での同意は引き継がれません。",
  ],
  merge: ["Merge", "合併", "統合"],
  mergeHint: [
    "The visits and stamps of the customer you choose move to {name}. This cannot be undone.",
    "所選顧客的來店紀錄和點數會併入 {name}，而且無法復原。",
    "選んだお客様の来店記録とスタンプを {name} にまとめます。元には戻せません。",
  ],
  other: ["The same person", "同一位顧客", "同じお客様"],
  end: ["End membership", "退出會員", "退会にする"],
  endHint: [
    "They get no more texts and count as having left. Their history stays.",
    "之後不再發簡訊，並列為已退出。紀錄會保留。",
    "SMS を止め、退会として数えます。履歴は残ります。",
  ],
  rejoin: ["Restore membership", "恢復會員", "会員に戻す"],
  rejoinHint: ["They count as a customer again.", "重新列為顧客。", "ふたたび会員として数えます。"],
  export: ["Download their data", "下載顧客資料", "データを書き出す"],
  erase: ["Erase", "刪除", "消去"],
  eraseWho: ["Erase {name}?", "要刪除 {name} 嗎？", "{name} を消去しますか？"],
  eraseHint: [
    "Their name, number, visits, stamps and texts go for good. The number gets no more texts unless they ask again.",
    "姓名、號碼、來店紀錄、點數和簡訊都會永久刪除。除非本人重新訂閱，這個號碼不會再收到簡訊。",
    "名前、番号、来店記録、スタンプ、SMS を完全に消去します。ご本人が再び希望しない限り、この番号には送りません。",
  ],
  eraseForGood: ["Erase for good", "永久刪除", "完全に消去する"],
});
