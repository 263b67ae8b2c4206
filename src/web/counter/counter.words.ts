import { dictionary } from "../shared/words.js";

export const WORDS = dictionary({
  pairTitle: ["Pair this tablet", "配對這台平板", "このタブレットを接続"],
  pairHow: [
    "In the owner’s settings, add a tablet. Then scan the QR code, or type the code here.",
    "請在店主的設定頁新增平板，再掃描 QR 碼或在此輸入配對碼。",
    "オーナーの設定画面でタブレットを追加し、QR コードを読み取るか、コードを入力してください。",
  ],
  pairingCode: ["Pairing code", "配對碼", "接続コード"],
  pair: ["Pair", "配對", "接続する"],
  stillHere: [
    "{n, plural, one {# entry is} other {# entries are}} safe on this tablet, and will be sent once it is paired with {shop} again.",
    "這台平板上還保存著 {n} 筆紀錄，重新與 {shop} 配對後就會送出。",
    "このタブレットに {n} 件が保存されています。{shop} に再接続すると送信されます。",
  ],
  movedHere: [
    "What was waiting at the old address has arrived. It will be sent once you pair with the same shop.",
    "舊位址的待送紀錄已帶過來，與同一家店配對後就會送出。",
    "以前のアドレスの未送信分を引き継ぎました。同じお店に接続すると送信されます。",
  ],

  demo: [
    "Demo only: stamps given here are not kept.",
    "僅供示範：在這裡集的點數不會保留。",
    "デモ用です。スタンプは残りません。",
  ],
  stampCard: ["Stamp card", "集點卡", "スタンプカード"],
  collectFor: ["Collect {n} stamps: {reward}", "集滿 {n} 點：{reward}", "スタンプ {n} 個で {reward}"],
  collect: ["Collect {n} stamps for a reward", "集滿 {n} 點換好禮", "スタンプ {n} 個で特典プレゼント"],
  stampsOf: ["{n} of {size} stamps", "已集 {n} 點，滿 {size} 點可兌換", "スタンプ {n} / {size} 個"],
  language: ["Language", "語言", "言語"],
  staff: ["Staff", "店員", "スタッフ"],
  offline: ["Offline", "離線中", "オフライン"],
  waiting: ["{n} waiting", "{n} 筆待送", "未送信 {n} 件"],
  toCheck: ["{n} to check", "{n} 筆待確認", "要確認 {n} 件"],

  yourNumber: ["Your mobile number", "請輸入手機號碼", "携帯電話番号を入力"],
  yourNumberOrCode: ["Your mobile number or member code", "請輸入手機號碼或會員編號", "携帯電話番号か会員コードを入力"],
  erase: ["Delete", "刪除", "1 文字消す"],
  textMe: ["Text me offers (optional)", "我願意收到優惠簡訊（可不勾選）", "お知らせを SMS で受け取る（任意）"],
  stampCount: ["Number of stamps", "點數", "スタンプの数"],
  fewer: ["One stamp fewer", "少一點", "1 個減らす"],
  more: ["One stamp more", "多一點", "1 個増やす"],
  stamp: ["Stamp", "集點", "スタンプ"],

  staffPin: ["Staff PIN", "請店員輸入 PIN", "スタッフの PIN"],
  digitsTyped: ["{n} of {size} digits typed", "已輸入 {n} 碼，共 {size} 碼", "{size} 桁中 {n} 桁を入力済み"],
  withTexts: ["agrees to texts", "同意接收簡訊", "SMS 受信に同意"],
  needsServer: [
    "This needs a connection to Regulars. Stamps still work without one.",
    "這項操作需要連上 Regulars。離線時仍可集點。",
    "この操作には Regulars への接続が必要です。スタンプはオフラインでも押せます。",
  ],

  toGo: [
    "{n, plural, one {# more stamp} other {# more stamps}} to your reward",
    "再集 {n} 點就能兌換",
    "特典まであと {n} 個",
  ],
  rewardsReady: [
    "{n, plural, one {Your reward is ready} other {# rewards are ready}}",
    "有 {n} 份獎勵可以兌換",
    "特典が {n} 回使えます",
  ],
  owed: [
    "{n, plural, one {# stamp was} other {# stamps were}} spent on a reward and then undone. New stamps make that up first.",
    "有 {n} 點已用於兌換後又被取消，新的點數會先補回。",
    "特典に使ったあとで取り消されたスタンプが{n}個あります。新しいスタンプは先にその分に充てます。",
  ],
  carried: [
    "{n, plural, one {# stamp} other {# stamps}} on your next card",
    "下一張卡已有 {n} 點",
    "次のカードに {n} 個",
  ],
  redeem: ["Take the reward", "兌換獎勵", "特典を使う"],
  undo: ["Undo", "復原", "取り消す"],
  done: ["Done", "完成", "完了"],
  savedTitle: ["Saved on this tablet", "已儲存在這台平板", "タブレットに保存しました"],
  savedBody: [
    "It will reach your card as soon as the connection is back.",
    "連線恢復後會自動記到您的卡上。",
    "接続が戻りしだい、カードに反映されます。",
  ],
  keptTitle: ["Kept for staff to check", "已保留，待店員確認", "スタッフの確認待ちです"],
  rejoinAsk: [
    "You stopped our texts earlier. Would you like them again?",
    "您先前已退訂簡訊，要重新接收嗎？",
    "以前に配信を停止されています。再開しますか？",
  ],
  restartTitle: ["One more step", "還差一步", "あと1ステップです"],
  restartAt: [
    "To get our texts again, text {keyword} to {to}",
    "要重新接收簡訊，請傳 {keyword} 到 {to}",
    "配信を再開するには、{to} に {keyword} と送信してください",
  ],
  restartByReply: [
    "To get our texts again, reply {keyword} to our last one",
    "要重新接收簡訊，請回覆 {keyword} 給本店上一則簡訊",
    "配信を再開するには、前回の SMS に {keyword} と返信してください",
  ],
  restartWhy: [
    "You stopped them by text, so only your phone can start them.",
    "您先前以簡訊退訂，只能從您的手機恢復。",
    "SMS で停止されたため、お客様の携帯電話からのみ再開できます。",
  ],
  restartCode: ["QR code that opens this text", "可開啟這則簡訊的 QR Code", "この SMS を開く QR コード"],
  rejoinYes: ["Yes, text me again", "好，重新接收", "配信を再開する"],

  typeNumberFirst: [
    "Type the customer’s number first for these.",
    "請先輸入顧客的號碼，才能使用以下功能。",
    "先にお客様の番号を入力してください。",
  ],
  thisCustomer: ["For {number}", "顧客 {number}", "{number} のお客様"],
  paperStamps: ["Stamps on their paper card", "紙本集點卡上的點數", "紙のカードのスタンプ数"],
  carryOver: ["Carry over", "轉入", "引き継ぐ"],
  offerCode: ["Offer code from a text", "簡訊中的優惠碼", "SMS のクーポンコード"],
  useCode: ["Use code", "使用", "使う"],
  recent: ["Lately on this tablet", "這台平板最近的紀錄", "このタブレットの最近の操作"],
  moved: ["The server has moved", "伺服器換了位址", "サーバーのアドレスが変わった"],
  movedHow: [
    "The owner’s settings show the new address. What is waiting goes along, and you pair the tablet again there.",
    "新位址可在店主的設定頁查到。待送的紀錄會一併帶過去，到了之後請重新配對。",
    "新しいアドレスはオーナーの設定画面で確認できます。未送信分を引き継ぎますので、移動先で再接続してください。",
  ],
  newAddress: ["New address", "新位址", "新しいアドレス"],
  goThere: ["Go there", "前往", "移動する"],
  moveRefused: [
    "Entries not taken: they are another shop’s, or incomplete. They are still at the old address.",
    "紀錄未轉入：屬於別家店或不完整。紀錄仍保留在舊位址。",
    "別のお店の記録か不完全なため、引き継げませんでした。以前のアドレスに残っています。",
  ],
  keptList: ["Not recorded yet", "尚未記錄的項目", "未記録の項目"],
  keptHow: [
    "These were turned down, and are kept here until you put them right.",
    "這些項目遭到退回，會保留在這裡直到處理完畢。",
    "受け付けられなかった項目です。対応するまでここに残ります。",
  ],
  trueTime: ["When it really happened", "實際的時間", "実際の日時"],
  trueCode: ["Member code: the digits after M", "會員編號（M 後面的數字）", "会員コード（M のあとの数字）"],
  sendAgain: ["Approve and send", "核准並送出", "承認して送信"],
  sendAll: ["Approve and send all {n}", "核准並送出全部 {n} 筆", "{n} 件すべて承認して送信"],
  throwAway: ["Discard", "捨棄", "破棄"],
});

/** Each act, as it is put to staff. */
export const ACTS = dictionary({
  visit: ["{n, plural, one {# stamp} other {# stamps}}", "集 {n} 點", "スタンプ {n} 個"],
  paper: [
    "{n, plural, one {# stamp} other {# stamps}} from a paper card",
    "紙本卡轉入 {n} 點",
    "紙のカードから {n} 個",
  ],
  reward: ["Reward", "兌換獎勵", "特典の利用"],
  look: ["See the card", "查看集點卡", "カードを見る"],
  offer: ["Use an offer code", "使用優惠碼", "クーポンの利用"],
  undo: ["Undo", "復原", "取り消し"],
  "opt-out": ["Stop texts", "停止簡訊", "SMS を停止"],
  rejoin: ["Start texts again", "重新接收簡訊", "SMS を再開"],
  resend: ["Send all again", "全部重新送出", "すべて再送信"],
  discard: ["Discard for good", "永久捨棄", "完全に破棄"],
});

/** Each act's headline, once it is done. */
export const DONE = dictionary({
  visit: ["Thank you!", "謝謝光臨！", "ありがとうございます"],
  paper: ["Carried over", "已轉入", "引き継ぎました"],
  reward: ["Enjoy your reward!", "兌換完成！", "特典をお楽しみください"],
  look: ["Your card", "您的集點卡", "お客様のカード"],
  offer: ["Offer accepted", "優惠碼有效", "クーポンを適用しました"],
  undo: ["Undone", "已復原", "取り消しました"],
  "opt-out": ["No more texts", "已停止簡訊", "配信を停止しました"],
  rejoin: ["Texts are back on", "已恢復簡訊", "配信を再開しました"],
  resend: ["Approved", "已核准", "承認しました"],
  discard: ["Discarded", "已捨棄", "破棄しました"],
});
