import { dictionary } from "../../shared/words.js";

export const LINE = dictionary({
  note: [
    "Customers who add your Official Account become members, and get their reminders there in place of SMS.",
    "加入官方帳號好友的顧客會成為會員，提醒會改用 LINE 傳送，不再發簡訊。",
    "公式アカウントを友だち追加したお客様は会員になり、お知らせは SMS の代わりに LINE で届きます。",
  ],
  connected: ["Connected to {id}.", "已連結 {id}。", "{id} に接続しています。"],
  connect: ["Connect LINE", "連結 LINE", "LINE を接続"],
  change: ["Change the account", "變更帳號", "アカウントを変更"],
  tokenHint: [
    "In the LINE Developers Console, on your channel’s Messaging API tab.",
    "在 LINE Developers Console 該頻道的 Messaging API 分頁。",
    "LINE Developers コンソールの「Messaging API設定」タブにあります。",
  ],
  secretHint: ["On the Basic settings tab.", "在 Basic settings 分頁。", "「チャネル基本設定」タブにあります。"],
  addFriend: ["Scan to add the shop", "掃描加入好友", "読み取って友だち追加"],
  test: ["Send a test", "傳送測試訊息", "テストを送る"],
  linkFirst: [
    "For a test message, add the shop from your own LINE and send it this code: {code}",
    "要接收測試訊息，請用自己的 LINE 加入本店並傳送這組代碼：{code}",
    "テストを受け取るには、ご自身の LINE でお店を友だち追加し、このコードを送ってください：{code}",
  ],
  used: [
    "Regulars has sent {used} of its {budget} messages this month.",
    "Regulars 本月已傳送 {used} 則，上限 {budget} 則。",
    "今月 Regulars が送ったのは {budget} 通中 {used} 通です。",
  ],
  quota: [
    "Your LINE plan has used {used} of {limit}, your own messages included.",
    "您的 LINE 方案已使用 {used}／{limit} 則，包含您自行傳送的訊息。",
    "LINE のプランでは、ご自身の配信も含めて {limit} 通中 {used} 通を使いました。",
  ],
  budget: ["Messages a month", "每月訊息則數", "月の通数"],
  price: ["Price of a message", "每則訊息價格", "1通の料金"],
  disconnect: ["Disconnect", "中斷連結", "接続を解除"],
  disconnectHint: [
    "Members keep their stamps. Those who also agreed to SMS get that instead.",
    "會員的點數會保留。也同意接收簡訊的顧客，將改收簡訊。",
    "会員のスタンプは残ります。SMS にも同意しているお客様には SMS で届きます。",
  ],
});
