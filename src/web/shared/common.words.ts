import { dictionary } from "./words.js";

export const COMMON = dictionary({
  save: ["Save", "儲存", "保存"],
  saved: ["Saved", "已儲存", "保存しました"],
  cancel: ["Cancel", "取消", "キャンセル"],
  close: ["Close", "關閉", "閉じる"],
  add: ["Add", "新增", "追加"],
  remove: ["Remove", "移除", "削除"],
  loading: ["Loading…", "載入中…", "読み込み中…"],
  tryAgain: ["Try again", "再試一次", "もう一度試す"],
  unreachable: [
    "Regulars can’t be reached. Check that its computer is on and that you are on its network.",
    "連不上 Regulars。請確認執行它的電腦已開機，而且您連的是同一個網路。",
    "Regulars に接続できません。パソコンの電源と、同じネットワークにいるかを確認してください。",
  ],
  refused: ["That didn’t go through.", "沒有完成，請檢查後再試。", "完了できませんでした。内容をご確認ください。"],
  tooMany: [
    "Too many tries. Wait a few minutes.",
    "嘗試次數太多，請過幾分鐘再試。",
    "試行回数が多すぎます。数分お待ちください。",
  ],
  ourFault: [
    "Something went wrong on our side. Try again.",
    "系統發生問題，請再試一次。",
    "システムで問題が起きました。もう一度お試しください。",
  ],
});
