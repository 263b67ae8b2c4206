import { dictionary } from "../../shared/words.js";

export const SECTIONS = dictionary({
  live: ["Going live", "正式發送", "本番配信"],
  liveNote: [
    "Checklist, Twilio, budget and pause",
    "檢查清單、Twilio、預算與暫停",
    "チェックリスト、Twilio、予算、一時停止",
  ],
  shop: ["Shop and card", "店家與集點卡", "お店とカード"],
  shopNote: ["Name, reward, spend and margin", "店名、獎勵、消費與毛利", "店名、特典、客単価、粗利率"],
  hours: ["Hours and closed days", "時段與公休日", "配信時間と休業日"],
  hoursNote: ["When texts may go, and when you are shut", "何時可發簡訊、何時休息", "SMS を送る時間とお休みの日"],
  rules: ["Rules for texts", "簡訊規則", "配信のルール"],
  rulesNote: ["How often, consent and forecasts", "頻率、同意文字與預測", "頻度、同意文、予測"],
  tablets: ["Tablets and branches", "平板與分店", "タブレットと店舗"],
  tabletsNote: ["Pair a counter", "配對櫃檯裝置", "レジの端末をつなぐ"],
  staff: ["Staff", "員工", "スタッフ"],
  staffNote: ["PINs and sign-ins", "PIN 碼與登入帳號", "PIN とログイン"],
  email: ["Digest and email", "摘要與電子郵件", "レポートとメール"],
  emailNote: ["When and how your week reaches you", "每週摘要何時寄、怎麼寄", "週間レポートの届け方"],
  import: ["Import visits", "匯入紀錄", "データの取り込み"],
  importNote: ["From your till or a spreadsheet", "來自 POS 或試算表", "POS レジや表計算ファイルから"],
  export: ["Export", "匯出資料", "データの書き出し"],
  exportNote: ["Your data, to keep or take elsewhere", "保存或帶走您的資料", "保管や移行のために"],
});

export const OWN_ACCOUNT = dictionary({
  title: ["This device", "這台裝置", "この端末"],
  signedIn: ["Signed in as {name}.", "目前登入：{name}", "{name} でログイン中"],
  language: ["Dashboard language", "後台語言", "管理画面の言語"],
  changePassword: ["Change password", "更改密碼", "パスワードを変更"],
  current: ["Current password", "目前的密碼", "現在のパスワード"],
  signOut: ["Sign out", "登出", "ログアウト"],
});

export const HOURS = dictionary({
  title: ["When texts may go", "可發送簡訊的時段", "SMS を送る時間"],
  note: [
    "In {zone} time, and never on a public holiday. You can choose between {from} and {to}.",
    "以 {zone} 時間為準，國定假日不發送。可設定的時段是 {from}～{to}。",
    "{zone} の時刻です。祝日には送りません。設定できるのは {from}〜{to} です。",
  ],
  days: ["Days for texts", "發送日", "送る曜日"],
  from: ["From", "開始", "開始"],
  to: ["Until", "結束", "終了"],
  region: ["Region, for its holidays", "地區（用於當地假日）", "地域（祝日の判定用）"],
  closedWeekdays: ["Closed every", "每週公休", "定休日"],
  closures: ["Holidays and closures", "臨時休假", "臨時休業"],
  closuresNote: [
    "While you are shut, no text goes and nobody counts as late.",
    "休假期間不發簡訊，也不會把顧客算成太久沒來。",
    "休業中は SMS を送らず、来店の間隔にも数えません。",
  ],
  addClosure: ["Add a closure", "新增休假", "休業日を追加"],
  firstDay: ["First day", "第一天", "初日"],
  lastDay: ["Last day", "最後一天", "最終日"],
});

export const RULES = dictionary({
  courtesy: ["How often, and to whom", "頻率與對象", "頻度と対象"],
  cap: ["Days between texts", "簡訊間隔天數", "配信間隔（日）"],
  capHint: ["The least, for one customer.", "同一位顧客的最短間隔。", "同じお客様への最短の間隔。"],
  holdout: ["Comparison group (%)", "對照組（%）", "比較用に送らない割合（%）"],
  holdoutHint: [
    "They get no texts, so that results are honest.",
    "不發簡訊，用來如實衡量成效。",
    "効果を正しく測るために送りません。",
  ],
  holdoutChange: [
    "Changing the share picks a new comparison group by lot: the results so far are kept, and the new group counts after four weeks or more.",
    "更改比例後會重新抽出對照組：目前為止的成效會保留，新的對照組至少四週後才會計入。",
    "割合を変えると、比較グループを抽選し直します。これまでの結果は残り、新しいグループは4週間以上たってから集計されます。",
  ],
  footer: ["Line to end each text", "簡訊結尾文字", "SMS の末尾に入れる文"],
  footerHint: [
    "Such as your postal address, where the law asks for it.",
    "例如法規要求的店家地址。",
    "法令で必要な場合の住所など。",
  ],
  consent: ["What customers agree to", "顧客同意的內容", "お客様に表示する同意文"],
  consentHint: [
    "Shown at the counter. Leave it empty for the standard wording.",
    "顯示在櫃檯畫面。留空則使用標準文字。",
    "レジの画面に表示します。空欄なら標準の文面です。",
  ],
  forecasts: ["Forecasts", "預測", "予測"],
  cycle: ["Usual days between visits", "一般來店間隔（天）", "ふだんの来店間隔（日）"],
  cycleHint: [
    "Your guess, used until there are enough visits.",
    "您的估計，紀錄足夠前會先採用。",
    "記録がたまるまで使う目安です。",
  ],
  lead: ["Days to book ahead", "提前預約天數", "予約に必要な日数"],
  leadHint: ["Texts go this much earlier.", "簡訊會提早這麼多天發送。", "この日数だけ早めに送ります。"],
  model: ["Way of forecasting", "預測方式", "予測の方式"],
  default: ["Standard (recommended)", "標準（建議）", "標準（おすすめ）"],
  classic: ["Classic: the average gap alone", "傳統：只看平均間隔", "クラシック：平均の間隔のみ"],
});

export const EMAIL = dictionary({
  digestNote: ["It is always on the dashboard too.", "在後台也隨時看得到。", "管理画面でもいつでも読めます。"],
  day: ["Day", "星期", "曜日"],
  time: ["Time", "時間", "時刻"],
  email: ["Your email", "您的電子郵件", "あなたのメールアドレス"],
  emailHint: [
    "For the digest, and to tell you if texts stop.",
    "用來寄摘要，以及簡訊中斷時通知您。",
    "レポートと、配信が止まったときのお知らせを送ります。",
  ],
  phone: ["Your mobile", "您的手機號碼", "あなたの携帯番号"],
  bySms: ["Also text me a short digest", "也用簡訊傳簡短摘要給我", "短いレポートを SMS でも受け取る"],
  bySmsHint: ["Once you are live.", "正式發送後才會寄出。", "本番配信の開始後に届きます。"],
  server: ["Mail server", "寄信伺服器", "メールサーバー"],
  serverNote: [
    "Your email provider lists these under SMTP.",
    "可在郵件服務的 SMTP 設定中找到。",
    "お使いのメールサービスの SMTP 設定を入力します。",
  ],
  mailNow: ["Email me the digest now", "立即寄一份摘要給我", "いまレポートをメールで送る"],
  mailed: ["Sent", "已寄出", "送信しました"],
  addServer: ["Add a mail server", "新增寄信伺服器", "メールサーバーを設定"],
  changeServer: ["Change the mail server", "更改寄信伺服器", "メールサーバーを変更"],
  host: ["Server", "伺服器", "サーバー"],
  port: ["Port", "連接埠", "ポート"],
  user: ["User name", "使用者名稱", "ユーザー名"],
  secretHint: [
    "Never shown again. Enter it with each change.",
    "之後不會再顯示，每次修改都需重新輸入。",
    "再表示されません。変更のたびに入力してください。",
  ],
  from: ["Send from", "寄件地址", "差出人アドレス"],
});
