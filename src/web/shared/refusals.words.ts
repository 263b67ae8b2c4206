import type { RefusalCode } from "../../platform/errors.js";
import type { Phrase } from "./words.js";

export const REFUSALS = {
  "bad-phone": [
    "That is not a possible phone number. A number from abroad starts with + and its country code.",
    "這不是有效的電話號碼。國外號碼請以 + 和國碼開頭。",
    "電話番号が正しくありません。海外の番号は + と国番号から入力してください。",
  ],
  "text-start": [
    "Please reply START to our last text to get texts again.",
    "請回覆 START 給本店上一則簡訊，即可重新接收。",
    "前回の SMS に START と返信すると、配信を再開できます。",
  ],
  "former-number": [
    "This number was replaced by another. The owner can change it back on the customer’s page.",
    "這個號碼已被更換。店主可以在顧客頁面改回來。",
    "この番号は別の番号に変更されています。オーナーがお客様のページで戻せます。",
  ],
  "reply-decided": [
    "This reply was already settled the other way. Reload the page to see how.",
    "這則回覆已有相反的處理結果，請重新整理頁面查看。",
    "この返信はすでに逆の内容で確定しています。ページを再読み込みしてご確認ください。",
  ],
  "not-their-number": [
    "That is not a second or old number of this customer.",
    "這不是這位顧客的另一個號碼或舊號碼。",
    "このお客様の別の番号でも、以前の番号でもありません。",
  ],
  "currency-fixed": [
    "Amounts have been recorded in this currency, so it can no longer be changed.",
    "已有以此幣別記錄的金額，因此無法再更改。",
    "この通貨で金額が記録されているため、変更できません。",
  ],
  "currency-in-offer": [
    "A campaign’s offer has a cost in this currency. Remove the offer first.",
    "有活動的優惠以此幣別設定了成本，請先移除該優惠。",
    "キャンペーンの特典にこの通貨の費用が設定されています。先に特典を外してください。",
  ],
  "phone-taken": [
    "Another customer has this number. If they are the same person, merge the two.",
    "這個號碼已屬於另一位顧客。若是同一人，請將兩筆資料合併。",
    "この番号は別のお客様が使っています。同じ方であれば統合してください。",
  ],
  "bad-booking": [
    "Choose a day between today and a year from now.",
    "請選擇今天起一年內的日期。",
    "今日から1年以内の日付を選んでください。",
  ],
  "mail-refused": [
    "The mail server did not take the email. Check its address, port and password.",
    "郵件伺服器沒有收下這封信，請確認位址、連接埠與密碼。",
    "メールサーバーに送信できませんでした。アドレス、ポート、パスワードをご確認ください。",
  ],
  "unlawful-hours": [
    "The law in your country does not allow texts at some of those times.",
    "您所在地的法規不允許在其中某些時段發送簡訊。",
    "その時間帯の一部は、法令により SMS を送れません。",
  ],
  "file-encoding": [
    "The file’s letters cannot be read this way. Choose its text encoding below.",
    "無法用這種編碼讀取檔案，請在下方選擇文字編碼。",
    "この文字コードでは読めません。下で文字コードを選んでください。",
  ],
  "file-date-order": [
    "It is not clear whether the day or the month comes first. Choose the order of dates below.",
    "無法判斷日期是日在前還是月在前，請在下方選擇日期順序。",
    "日付の日と月のどちらが先か判断できません。下で日付の並びを選んでください。",
  ],
  "file-decimal": [
    "The amounts could be read in two ways. Choose what they look like below.",
    "金額有兩種可能的讀法，請在下方選擇金額格式。",
    "金額の読み方が2通りあります。下で金額の書き方を選んでください。",
  ],
  "file-columns": [
    "The columns for the customer and the date are not clear. Name their headings below.",
    "無法確定顧客和日期的欄位，請在下方指定欄位名稱。",
    "お客様と日付の列を特定できません。下で列の見出しを指定してください。",
  ],
  "file-rows": ["No row of the file could be used.", "檔案中沒有可用的資料列。", "取り込める行がありません。"],
  "file-empty": ["The file is empty.", "檔案是空的。", "ファイルが空です。"],
  "file-old-workbook": [
    "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with no password.",
    "這是舊版 .xls 或有密碼的活頁簿，請另存為沒有密碼的 .xlsx 或 CSV。",
    "古い .xls 形式か、パスワード付きのブックです。パスワードなしの .xlsx か CSV で保存してください。",
  ],
  "needs-budget": [
    "A shop that sends real texts needs a monthly budget.",
    "正式發送簡訊的店家必須設定每月預算。",
    "本番配信中は月の予算が必要です。",
  ],
  "budget-used": ["This month’s budget is used up.", "本月預算已用完。", "今月の予算を使い切りました。"],
  "owner-opted-out": [
    "Your number has opted out of texts. Text START from it to the shop’s number, then try again.",
    "您的號碼已退訂簡訊。請用該號碼傳送 START 到店家的號碼，再試一次。",
    "この番号は配信停止中です。この番号からお店の番号に START と送ってから、もう一度お試しください。",
  ],
  "not-fixed": [
    "The provider did not take the change. Make it in their console.",
    "發送服務未接受這項變更，請到其主控台修改。",
    "送信サービスで変更できませんでした。管理画面で直接変更してください。",
  ],
  "not-ready": [
    "Something on the checklist still stands in the way.",
    "檢查清單中還有未完成的項目。",
    "チェックリストに未完了の項目があります。",
  ],
  "wrong-sign-in": [
    "The login or the password is wrong.",
    "帳號或密碼不正確。",
    "ログイン名またはパスワードが違います。",
  ],
  "wrong-password": ["That is not your current password.", "目前的密碼不正確。", "現在のパスワードが違います。"],
  "login-taken": [
    "Somebody already signs in with that name.",
    "這個帳號已有人使用。",
    "そのログイン名はすでに使われています。",
  ],
  "login-needs-password": [
    "To sign in, they need both a login and a password. An owner must have both.",
    "登入需要同時設定帳號和密碼；店主兩者都必須設定。",
    "ログインにはログイン名とパスワードの両方が必要です。オーナーは必須です。",
  ],
  "pin-taken": [
    "Somebody else here has that PIN.",
    "店裡已有人使用這組 PIN。",
    "その PIN はほかのスタッフが使っています。",
  ],
  "last-owner": [
    "This is the shop’s only owner. Make somebody else an owner first.",
    "這是店裡唯一的店主，請先將另一人設為店主。",
    "お店でただ一人のオーナーです。先にほかの人をオーナーにしてください。",
  ],
  "link-gone": [
    "This link has been used or has expired.",
    "這個連結已使用過或已過期。",
    "このリンクは使用済みか、期限切れです。",
  ],
  "not-in-demo": [
    "Nothing in the demo shop is kept, so this cannot be added here. Set up your own shop first.",
    "示範店的資料不會保留，因此無法在這裡加入。請先建立您自己的店。",
    "デモ店舗のデータは残らないため、ここには追加できません。先にご自分のお店を設定してください。",
  ],
  "wrong-pin": ["That PIN isn’t right.", "PIN 不正確。", "PIN が違います。"],
  "needs-pin": ["A staff member needs to approve this.", "需要店員核准。", "スタッフの承認が必要です。"],
  "wrong-pairing-code": [
    "That code is wrong, used or expired. Make a new one in the settings.",
    "配對碼不正確、已使用或已過期，請到設定重新產生。",
    "コードが違うか、使用済みか、期限切れです。設定で作り直してください。",
  ],
  "shop-network-off": [
    "The shop’s network isn’t let in. The owner can switch it on in the settings.",
    "尚未開放店內網路，店主可在設定中開啟。",
    "店内ネットワークからの接続がオフです。オーナーが設定でオンにできます。",
  ],
  erased: [
    "This customer’s data was erased after this was done. Throw it away.",
    "這位顧客的資料已在這筆操作之後刪除，請捨棄這筆紀錄。",
    "この操作の後にお客様のデータが消去されました。この記録は破棄してください。",
  ],
  "unknown-member": [
    "No member has this code. Check it with the customer.",
    "查無這個會員編號，請向顧客確認。",
    "この会員コードは見つかりません。お客様にご確認ください。",
  ],
  "bad-clock": ["The tablet’s clock was wrong.", "平板的時間不正確。", "タブレットの時計がずれていました。"],
  "no-reward": [
    "This card has no reward to take. It may just have been taken elsewhere.",
    "這張卡目前沒有可兌換的獎勵，可能剛在別處兌換了。",
    "このカードに使える特典はありません。別の端末で使われた可能性があります。",
  ],
  "token-refused": [
    "This token was refused. Copy it again, whole.",
    "這組 Token 被拒絕了，請重新完整複製。",
    "トークンが拒否されました。全体をコピーし直してください。",
  ],
  "provider-silent": [
    "The service gave no clear answer. Try again shortly.",
    "服務沒有明確回應，請稍後再試。",
    "サービスから応答がありません。しばらくしてからお試しください。",
  ],
  "account-taken": [
    "Another shop here uses this account. Each needs its own.",
    "這個帳號已有其他店家使用，每家店需要各自的帳號。",
    "このアカウントは別の店舗が使っています。店舗ごとに必要です。",
  ],
  "owner-unlinked": [
    "First send your code to the shop from your own phone.",
    "請先用自己的手機把代碼傳給本店。",
    "先にご自身のスマートフォンからお店にコードを送ってください。",
  ],
  "offer-unknown": [
    "There is no such code. Check it against the text.",
    "查無此優惠碼，請再核對簡訊。",
    "そのコードはありません。SMS をもう一度ご確認ください。",
  ],
  "offer-expired": ["That code has expired.", "這組優惠碼已過期。", "そのコードは期限切れです。"],
  "offer-used": ["That code has already been used.", "這組優惠碼已使用過。", "そのコードは使用済みです。"],
} as const satisfies Record<RefusalCode, Phrase>;
