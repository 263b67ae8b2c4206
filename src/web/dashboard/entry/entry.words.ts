import { dictionary } from "../../shared/words.js";

export const ENTRY = dictionary({
  language: ["Language", "語言", "言語"],
  welcomeBack: ["Welcome back", "歡迎回來", "おかえりなさい"],
  signIn: ["Sign in", "登入", "ログイン"],
  forgot: ["Forgot your password?", "忘記密碼？", "パスワードを忘れた場合"],
  forgotHint: [
    "Staff can ask the owner for a new one. The owner gets a link by running this in the folder where Regulars was started:",
    "員工可請店主重設。店主請在啟動 Regulars 的資料夾中輸入以下指令，取得連結：",
    "スタッフはオーナーに再設定を頼めます。オーナーは、Regulars を起動したフォルダーで次のコマンドを実行するとリンクを受け取れます。",
  ],
  notSetUp: ["Almost open", "就快開張了", "まもなく開店です"],
  notSetUpHint: [
    "Open the set-up link that Regulars printed when it started. If you have lost it, start Regulars again for another.",
    "請開啟 Regulars 啟動時顯示的設定連結。找不到的話，重新啟動就會再顯示一個。",
    "Regulars の起動時に表示された設定リンクを開いてください。見つからないときは、起動し直すともう一度表示されます。",
  ],
  spent: ["This link is used or too old", "這個連結已使用或已過期", "このリンクは使用済みか期限切れです"],
  spentHint: [
    "For a new one, run this in the folder where Regulars was started:",
    "請在啟動 Regulars 的資料夾中輸入以下指令，取得新連結：",
    "Regulars を起動したフォルダーで次のコマンドを実行すると、新しいリンクが表示されます。",
  ],
  owner: ["Make your sign-in", "建立您的帳號", "ログイン情報の作成"],
  password: ["Choose a new password", "設定新密碼", "新しいパスワードの設定"],
  demo: ["Have a look around", "先逛逛看", "まずは見てみましょう"],
  demoHint: [
    "The demo shop has a year of made-up visits to explore, and can never send a text.",
    "示範店有一整年的虛構來店紀錄可以試玩，而且絕不會發出簡訊。",
    "デモ店舗には1年分の架空の来店記録があります。SMS が送られることはありません。",
  ],
  openDemo: ["Open the demo shop", "開啟示範店", "デモ店舗を開く"],
  welcome: ["Get to know your regulars", "更懂您的常客", "常連さんを、もっと知ろう"],
  welcomeLead: [
    "A stamp card that learns when each customer comes back. Setting up takes two minutes.",
    "一張會記住每位顧客何時回來的集點卡。設定只要兩分鐘。",
    "お客様ごとの来店ペースを覚えるスタンプカードです。設定は2分で終わります。",
  ],
  yourShop: ["Your shop", "您的店", "お店について"],
  country: ["Country or region", "國家或地區", "国・地域"],
  zone: ["Time zone", "時區", "タイムゾーン"],
  placeHint: ["These two cannot be changed later.", "這兩項之後無法更改。", "この2つはあとから変更できません。"],
  yourCard: ["Your stamp card", "您的集點卡", "スタンプカード"],
  yourCardNote: [
    "Spend and margin show whether the texts pay. A guess will do.",
    "消費金額和毛利率用來估算簡訊划不划算，大概就好。",
    "客単価と粗利率は、SMS の採算の計算に使います。おおよそで構いません。",
  ],
  firstOffer: ["A first offer", "第一個優惠", "最初のクーポン"],
  firstOfferNote: [
    "For regulars who are overdue. Leave it empty to send just a friendly word.",
    "給超過平常間隔還沒來的常客。留空則只發送問候。",
    "いつもより間が空いた常連さん向けです。空欄なら、ひとことだけ送ります。",
  ],
  you: ["You", "您的帳號", "あなたのアカウント"],
  nothingGoes: [
    "No text goes to anyone until you go live in Settings.",
    "在您到「設定」開始正式發送之前，不會有任何簡訊發出。",
    "「設定」で本番配信を始めるまで、SMS は誰にも送られません。",
  ],
  setUp: ["Open my shop", "開張", "お店を開く"],
});
