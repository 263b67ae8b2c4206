import { dictionary } from "../../shared/words.js";

export const TABLETS = dictionary({
  network: ["The shop’s network", "店內網路", "お店のネットワーク"],
  letIn: [
    "Let in tablets and phones on the shop’s network",
    "允許店內網路上的平板和手機連線",
    "お店のネットワークの端末から接続できるようにする",
  ],
  letInHint: [
    "The connection is not encrypted, so use a network that guests cannot join.",
    "連線沒有加密，請使用客人無法加入的網路。",
    "通信は暗号化されません。お客様用とは別のネットワークを使ってください。",
  ],
  noNetwork: [
    "This computer is not on a shop network. Connect it to your Wi-Fi.",
    "這台電腦沒有連上店內網路，請先連接 Wi-Fi。",
    "このパソコンはお店のネットワークにつながっていません。Wi-Fi に接続してください。",
  ],
  pair: ["Pair a tablet", "配對平板", "タブレットをつなぐ"],
  tabletName: ["Name for the tablet", "平板名稱", "タブレットの名前"],
  numbered: ["Tablet {n}", "平板 {n}", "タブレット {n}"],
  showCode: ["Show the code", "顯示配對碼", "コードを表示"],
  qr: ["QR code for pairing", "配對用 QR Code", "接続用の QR コード"],
  scan: [
    "Scan this with the tablet, or open {address} on it and enter:",
    "用平板掃描，或在平板上開啟 {address} 並輸入：",
    "タブレットで読み取るか、{address} を開いて次のコードを入力してください。",
  ],
  until: ["Good for one tablet, until {time}", "限一台使用，{time} 前有效。", "1台限り、{time} まで有効です。"],
  useThis: ["Use this device as the counter", "把這台裝置當作櫃檯", "この端末をレジとして使う"],
  onlyHere: [
    "This address works only on this computer. For a tablet, first let the shop’s network in.",
    "這個網址只能在這台電腦使用。要配對平板，請先允許店內網路連線。",
    "このアドレスはこのパソコン専用です。タブレットをつなぐには、先にお店のネットワークを許可してください。",
  ],
  paired: [
    "{name} is paired and ready to stamp.",
    "「{name}」已配對，可以開始集點了。",
    "「{name}」がつながりました。スタンプを押せます。",
  ],
  removeWhich: ["Remove {name}?", "要移除「{name}」嗎？", "「{name}」を削除しますか？"],
  removeHint: [
    "It can stamp no more until it is paired again. The visits it has sent stay.",
    "重新配對前將無法集點，已上傳的紀錄會保留。",
    "つなぎ直すまでスタンプを押せなくなります。送信済みの来店記録は残ります。",
  ],
  addBranch: ["Add a branch", "新增分店", "店舗を追加"],
  branchName: ["Name of the branch", "分店名稱", "店舗名"],
  branchHint: [
    "Branches share customers and stamp cards.",
    "各分店共用顧客和集點卡。",
    "お客様とスタンプカードは全店舗で共通です。",
  ],
});
