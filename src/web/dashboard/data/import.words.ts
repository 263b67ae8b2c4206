import { dictionary } from "../../shared/words.js";

export const IMPORT = dictionary({
  choose: ["Choose a file, or drop it here", "選擇檔案，或拖曳到這裡", "ファイルを選ぶか、ここにドロップ"],
  chooseHint: [
    "A CSV or Excel file from Square, Shopify, Toast, Loyverse or Smaregi, or any list of customers and dates.",
    "Square、Shopify、Toast、Loyverse、Smaregi 匯出的 CSV 或 Excel 檔，或任何含顧客與日期的清單。",
    "Square、Shopify、Toast、Loyverse、スマレジの CSV・Excel のほか、お客様と日付の一覧なら取り込めます。",
  ],
  chooseAnother: ["Choose another", "改選其他檔案", "別のファイルを選ぶ"],
  preview: ["What is in it", "檔案內容", "ファイルの内容"],
  previewNote: [
    "Nothing is stored yet. Past visits never set off a text.",
    "目前還沒有儲存任何資料。過去的紀錄不會觸發簡訊。",
    "まだ何も保存していません。過去の来店で SMS が送られることはありません。",
  ],
  reading: ["Reading the file…", "正在讀取檔案…", "ファイルを読んでいます…"],
  importing: [
    "Importing. Keep this page open; the counter goes on working.",
    "匯入中，請不要關閉這個頁面。櫃檯可照常使用。",
    "取り込み中です。このページは開いたままにしてください。レジは通常どおり使えます。",
  ],
  layout: ["This is an export from {layout}.", "這是 {layout} 的匯出檔。", "{layout} のデータです。"],
  visits: ["New visits", "新增來店紀錄", "追加される来店"],
  customers: ["Customers", "顧客", "お客様"],
  newCustomers: ["{n, number} new", "其中新顧客 {n, number} 位", "うち新規 {n, number}人"],
  customer: ["Customer", "顧客", "お客様"],
  when: ["When", "時間", "日時"],
  amount: ["Amount", "金額", "金額"],
  rejected: [
    "{n, plural, one {# row} other {# rows}} cannot be used",
    "有 {n, number} 列無法使用",
    "{n, number}行は取り込めません",
  ],
  line: ["Line {line}:", "第 {line} 列：", "{line}行目："],
  import: ["Import {n, plural, one {# visit} other {# visits}}", "匯入 {n, number} 筆紀錄", "{n, number}件を取り込む"],
  done: [
    "{n, plural, one {# visit is} other {# visits are}} in. Forecasts follow in a moment.",
    "已匯入 {n, number} 筆紀錄，預測稍後就會更新。",
    "{n, number}件を取り込みました。まもなく予測に反映されます。",
  ],
  past: ["Earlier imports", "匯入紀錄", "取り込みの履歴"],
  downloadRejected: [
    "Download the {n, plural, one {# row} other {# rows}} not used",
    "下載未使用的 {n, number} 列",
    "取り込めなかった{n, number}行をダウンロード",
  ],
  undo: ["Undo", "復原", "取り消す"],
  undoWhich: ["Undo {fileName}?", "要復原 {fileName} 嗎？", "{fileName} を取り消しますか？"],
  undoHint: [
    "What this file added is taken out again. Visits from the counter stay.",
    "這個檔案加入的資料都會移除，櫃檯的紀錄會保留。",
    "このファイルで追加した内容を取り除きます。レジでの来店記録は残ります。",
  ],
  undoIt: ["Undo the import", "復原這次匯入", "取り込みを取り消す"],
  undone: ["Undone", "已復原", "取り消し済み"],
});

export const TALLIES = dictionary({
  duplicates: ["Already here: {n, number}", "已存在：{n, number}", "登録済み：{n, number}"],
  anonymous: [
    "Sales with no customer, left out: {n, number}",
    "沒有顧客資料，略過：{n, number}",
    "お客様不明のため除外：{n, number}",
  ],
  refunds: ["Refunds, left out: {n, number}", "退款，略過：{n, number}", "返品のため除外：{n, number}"],
  voids: ["Voids, left out: {n, number}", "作廢，略過：{n, number}", "取消のため除外：{n, number}"],
  other: ["Other rows left out: {n, number}", "其他略過：{n, number}", "その他の除外：{n, number}"],
  withoutPhone: [
    "Customers with no number: {n, number}",
    "沒有電話的顧客：{n, number}",
    "電話番号のないお客様：{n, number}",
  ],
  consenting: ["Agreed to texts: {n, number}", "同意接收簡訊：{n, number}", "SMS に同意：{n, number}"],
  optedOut: ["Stay opted out: {n, number}", "維持退訂：{n, number}", "配信停止のまま：{n, number}"],
});

export const OPTIONS = dictionary({
  encoding: ["Text encoding", "文字編碼", "文字コード"],
  consent: ["Column that says they agreed to texts", "表示同意接收簡訊的欄位", "SMS への同意を示す列"],
  consentHint: [
    "Only if they agreed to marketing texts from your shop.",
    "僅限顧客確實同意接收本店行銷簡訊時。",
    "お店からの宣伝 SMS に同意を得ている場合のみ。",
  ],
  noConsent: ["None", "無", "なし"],
  stamps: ["Give a stamp for each of these visits", "這些來店紀錄也要集點", "これらの来店にもスタンプを付ける"],
  reading: ["How the file is read", "檔案的讀取方式", "ファイルの読み方"],
  automatic: ["Automatic", "自動", "自動"],
  found: ["Automatic: {heading}", "自動：{heading}", "自動：{heading}"],
  dateOrder: ["Order of dates", "日期順序", "日付の並び"],
  dmy: ["Day first", "日／月／年", "日／月／年"],
  mdy: ["Month first", "月／日／年", "月／日／年"],
  ymd: ["Year first", "年／月／日", "年／月／日"],
  decimal: ["Amounts look like", "金額格式", "金額の書き方"],
  sheet: ["Excel sheet", "Excel 工作表", "Excel のシート名"],
  customers: ["The till’s list of customers", "POS 的顧客名單", "POS レジの顧客リスト"],
  customersHint: [
    "If the sales name customers only by an id, as Square’s do.",
    "銷售紀錄只有顧客編號時才需要，例如 Square。",
    "Square など、売上データに顧客 ID しかない場合に。",
  ],
});

export const COLUMNS = dictionary({
  phone: ["Phone column", "電話欄位", "電話番号の列"],
  code: ["Member code column", "會員編號欄位", "会員番号の列"],
  name: ["Name column", "姓名欄位", "名前の列"],
  date: ["Date column", "日期欄位", "日付の列"],
  time: ["Time column", "時間欄位", "時刻の列"],
  amount: ["Amount column", "金額欄位", "金額の列"],
  receipt: ["Receipt column", "單號欄位", "伝票番号の列"],
});

export const ENCODINGS = dictionary({
  "": ["UTF-8 (usual)", "UTF-8（一般）", "UTF-8（標準）"],
  shift_jis: ["Shift_JIS (Japanese)", "Shift_JIS（日文）", "Shift_JIS（日本語）"],
  big5: ["Big5 (Traditional Chinese)", "Big5（繁體中文）", "Big5（繁体字中国語）"],
  gbk: ["GBK (Simplified Chinese)", "GBK（簡體中文）", "GBK（簡体字中国語）"],
  "windows-1252": ["Windows-1252 (Western)", "Windows-1252（西歐）", "Windows-1252（欧文）"],
  "utf-16le": [
    "UTF-16 (Excel’s Unicode text)",
    "UTF-16（Excel 的 Unicode 文字）",
    "UTF-16（Excel の Unicode テキスト）",
  ],
});
