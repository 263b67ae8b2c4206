import type { FindingCode } from "../../../messaging/doctor.js";
import { dictionary, type Phrase } from "../../shared/words.js";

export const FINDINGS = dictionary({
  demo: ["A demo shop can never send.", "示範店無法發送簡訊。", "デモ店舗からは送信できません。"],
  "no-account": ["Connect your Twilio account.", "請連結您的 Twilio 帳戶。", "Twilio アカウントを接続してください。"],
  "token-lost": [
    "Your saved token cannot be read, because the key that locked it is not here. Enter it again.",
    "找不到加密時使用的金鑰，無法讀取已儲存的 Token，請重新輸入。",
    "暗号化に使った鍵がないため、保存したトークンを読み取れません。もう一度入力してください。",
  ],
  "mail-password-lost": [
    "Your saved mail password cannot be read, because the key that locked it is not here. Enter it again.",
    "找不到加密時使用的金鑰，無法讀取已儲存的郵件密碼，請重新輸入。",
    "暗号化に使った鍵がないため、保存したメールのパスワードを読み取れません。もう一度入力してください。",
  ],
  "twilio-refused": [
    "Twilio refused these details. Check the SID, the token and the sender.",
    "Twilio 拒絕了這組資料，請檢查 SID、Token 和發送號碼。",
    "Twilio に拒否されました。SID、トークン、送信元を確認してください。",
  ],
  "twilio-silent": [
    "Twilio gave no clear answer. Check the internet connection, then look again.",
    "Twilio 沒有明確回應，請檢查網路後再看一次。",
    "Twilio から応答がありません。インターネット接続を確認してください。",
  ],
  "account-closed": [
    "The Twilio account is {subject}.",
    "Twilio 帳戶目前無法使用（{subject}）。",
    "Twilio アカウントが利用できません（{subject}）。",
  ],
  "account-trial": [
    "A Twilio trial account can text only verified numbers. Upgrade it.",
    "Twilio 試用帳戶只能傳給已驗證的號碼，請先升級。",
    "Twilio のトライアルは認証済みの番号にしか送れません。アップグレードしてください。",
  ],
  "account-works": ["Twilio accepts your account.", "Twilio 帳戶連結成功。", "Twilio アカウントを確認しました。"],
  "service-exists": [
    "The messaging service exists.",
    "已找到 Messaging Service。",
    "Messaging Service を確認しました。",
  ],
  "number-works": ["{subject} can send texts.", "{subject} 可以發送簡訊。", "{subject} から送信できます。"],
  "number-unknown": [
    "{subject} is not a number of this account that can text.",
    "{subject} 不是這個帳戶中可發簡訊的號碼。",
    "{subject} は、このアカウントで SMS を送れる番号ではありません。",
  ],
  "name-refused": [
    "The US and Canada do not accept a name as the sender. Use a number.",
    "美國和加拿大不接受以名稱發送，請改用號碼。",
    "米国とカナダでは送信者名を使えません。電話番号を指定してください。",
  ],
  "sender-unchecked": [
    "{subject} cannot be checked from here. Send a test text.",
    "無法從這裡檢查 {subject}，請傳一則測試簡訊。",
    "{subject} はここから確認できません。テスト送信でお試しください。",
  ],
  "service-empty": [
    "The messaging service has no sender. Add a number to it in Twilio.",
    "這個 Messaging Service 沒有發送號碼，請在 Twilio 加入號碼。",
    "Messaging Service に送信元がありません。Twilio で番号を追加してください。",
  ],
  "service-unregistered": [
    "The messaging service has no A2P 10DLC campaign, so US carriers would block its texts. Register one in Twilio.",
    "這個 Messaging Service 尚未註冊 A2P 10DLC，簡訊會被美國電信業者封鎖，請在 Twilio 註冊。",
    "Messaging Service が A2P 10DLC に未登録のため、米国の通信会社に遮断されます。Twilio で登録してください。",
  ],
  "french-mobile": [
    "France bans automated texts from a mobile number such as {subject}. Use another kind of number, or a name.",
    "法國禁止以 {subject} 這類手機號碼自動發送簡訊，請改用其他號碼或名稱。",
    "フランスでは {subject} のような携帯番号からの自動送信が禁止されています。別の種類の番号か送信者名を使ってください。",
  ],
  "service-discards": [
    "The messaging service throws replies away, so you would not see a request to stop.",
    "這個 Messaging Service 會丟棄回覆，您將收不到退訂的要求。",
    "Messaging Service が返信を破棄するため、配信停止の依頼に気づけません。",
  ],
  "sample-reply": [
    "Twilio answers everyone who writes to you with its sample text.",
    "顧客每次回覆，都會收到 Twilio 的範例簡訊。",
    "返信したお客様全員に、Twilio のサンプル文が自動で返されます。",
  ],
  "webhook-set": [
    "Twilio sends incoming messages to this server.",
    "Twilio 會將收到的訊息轉送到這台伺服器。",
    "受信メッセージは Twilio からこのサーバーに届きます。",
  ],
  "webhook-unsigned": [
    "With an API key alone, replies and statuses come late. Add the webhook secret under Change account.",
    "只有 API 金鑰時，回覆和狀態會較晚收到，請在「更改帳戶」加入 Webhook 密鑰。",
    "API キーだけでは返信や配信状況の反映が遅れます。「アカウントを変更」で Webhook シークレットを追加してください。",
  ],
  "no-public-url": [
    "Regulars has no public address, so it asks Twilio for replies every minute.",
    "Regulars 沒有公開網址，因此每分鐘向 Twilio 查詢一次回覆。",
    "公開アドレスがないため、返信は1分ごとに Twilio へ確認します。",
  ],
  "public-url-astray": [
    "{subject} does not lead to this server.",
    "{subject} 沒有連到這台伺服器。",
    "{subject} はこのサーバーにつながっていません。",
  ],
  webhook: [
    "In Twilio, send incoming messages to {subject}",
    "請在 Twilio 將收到的訊息轉送到 {subject}",
    "Twilio で、受信メッセージの送り先を次のアドレスにしてください：{subject}",
  ],
  "stop-by-reply": [
    "Customers opt out by replying STOP.",
    "顧客回覆 STOP 即可退訂。",
    "お客様は STOP と返信すれば配信を停止できます。",
  ],
  "stop-by-link": [
    "Customers opt out by the link in each text.",
    "顧客可用簡訊中的連結退訂。",
    "お客様は SMS 内のリンクから配信を停止できます。",
  ],
  "no-way-out": [
    "Customers could not opt out: their replies would not arrive. For a link instead, have whoever installed Regulars set PUBLIC_URL.",
    "顧客的回覆無法送達，因此無法退訂。請安裝 Regulars 的人設定 PUBLIC_URL，改用連結退訂。",
    "返信が届かないため、お客様が配信を停止できません。停止リンクを使えるよう、導入担当の方に PUBLIC_URL の設定を依頼してください。",
  ],
  "no-budget": ["Set a monthly budget.", "請設定每月預算。", "月の予算を設定してください。"],
  budget: [
    "At most {subject} segments go in a month.",
    "每月最多發送 {subject} 則。",
    "月に最大{subject}通分まで送ります。",
  ],
  "alerts-on": [
    "You will be emailed if a fault pauses the texts.",
    "簡訊因故障暫停時，會寄信通知您。",
    "障害で配信が止まったときは、メールでお知らせします。",
  ],
  "alerts-off": [
    "To hear of faults, fill in “Digest and email”.",
    "想收到故障通知，請填寫「摘要與電子郵件」。",
    "障害のお知らせを受け取るには「レポートとメール」を設定してください。",
  ],
  "postal-address": [
    "Canada’s anti-spam law asks for your postal address. Add it under “Rules for texts”.",
    "加拿大的反垃圾訊息法要求附上店家地址，請在「簡訊規則」中加入。",
    "カナダの迷惑メッセージ規制では住所の記載が必要です。「配信のルール」で追加してください。",
  ],
  "register-number": [
    "US carriers block unregistered senders. Complete A2P 10DLC or toll-free verification in Twilio.",
    "美國電信業者會封鎖未註冊的號碼，請在 Twilio 完成 A2P 10DLC 或免付費號碼驗證。",
    "米国の通信会社は未登録の送信元を遮断します。Twilio で A2P 10DLC かトールフリーの認証を済ませてください。",
  ],
  "register-brand": [
    "Taiwan’s carriers need the shop’s name registered as a brand, and the link’s domain allowed.",
    "台灣電信業者要求先登記店名，並將連結網域加入白名單。",
    "台湾の通信会社では、店名のブランド登録とリンク先ドメインの許可が必要です。",
  ],
  "message-budget": [
    "At most {subject} messages go by LINE in a month.",
    "LINE 每月最多傳送 {subject} 則。",
    "LINE で送るのは月に {subject} 通までです。",
  ],
  "line-lost": [
    "Your saved LINE token cannot be read, because the key that locked it is not here. Enter it again.",
    "找不到加密時使用的金鑰，無法讀取已儲存的 LINE Token，請重新輸入。",
    "暗号化に使った鍵がないため、LINE のトークンを読み取れません。もう一度入力してください。",
  ],
  "line-refused": [
    "LINE refuses the channel access token. Issue a new one, and enter it.",
    "LINE 拒絕了 Channel access token，請重新發行後輸入。",
    "LINE にチャネルアクセストークンを拒否されました。再発行して入力してください。",
  ],
  "line-silent": [
    "LINE gave no clear answer. Check the internet connection, then look again.",
    "LINE 沒有明確回應，請檢查網路後再看一次。",
    "LINE から応答がありません。インターネット接続を確認してください。",
  ],
  "line-works": [
    "LINE accepts the token of {subject}.",
    "LINE 帳號 {subject} 連結成功。",
    "LINE アカウント {subject} を確認しました。",
  ],
  "line-needs-url": [
    "LINE needs PUBLIC_URL, with https, to tell of new friends and of those who block you.",
    "需要設定 https 的 PUBLIC_URL，LINE 才能通知加入好友與封鎖。",
    "友だち追加やブロックの通知を受けるには、https の PUBLIC_URL が必要です。",
  ],
  "line-webhook-elsewhere": [
    "LINE must send its webhook to {subject}",
    "LINE 的 Webhook 必須設為 {subject}",
    "LINE の Webhook URL を {subject} にする必要があります",
  ],
  "line-webhook-off": [
    "Switch on “Use webhook” in the LINE Developers Console.",
    "請在 LINE Developers Console 開啟「Use webhook」。",
    "LINE Developers コンソールで「Webhookの利用」をオンにしてください。",
  ],
  "line-wrong-secret": [
    "The channel secret does not match LINE’s. Enter it again.",
    "Channel secret 與 LINE 的不符，請重新輸入。",
    "チャネルシークレットが一致しません。もう一度入力してください。",
  ],
  "line-webhook-astray": [
    "LINE cannot reach {subject}",
    "LINE 無法連線到 {subject}",
    "LINE から {subject} に接続できません",
  ],
  "line-webhook-untried": [
    "LINE allows no more tests of the webhook this hour.",
    "LINE 這個小時已無法再測試 Webhook。",
    "Webhook のテストが、LINE の1時間あたりの上限に達しました。",
  ],
  "line-webhook-works": [
    "LINE’s webhook arrives. Customers opt out by blocking the shop.",
    "已收到 LINE 的 Webhook。顧客封鎖即為退訂。",
    "LINE の Webhook が届いています。ブロックすると配信停止になります。",
  ],
  "line-quota": [
    "Messages used this month in your LINE plan: {subject}",
    "LINE 方案本月已使用則數：{subject}",
    "LINE のプランで今月使った通数：{subject}",
  ],
  "line-quota-short": [
    "Your LINE plan has {subject} messages left this month. When they run out, all texts pause.",
    "LINE 方案本月只剩 {subject} 則，用完後所有訊息都會暫停。",
    "LINE のプランの今月の残りは {subject} 通です。使い切ると、すべての配信が止まります。",
  ],
  paused: ["Texts are paused.", "簡訊目前暫停中。", "配信を停止しています。"],
}) satisfies Record<FindingCode, Phrase>;
