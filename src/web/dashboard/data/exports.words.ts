import { dictionary } from "../../shared/words.js";

export const EXPORTS = dictionary({
  note: [
    "CSV opens in a spreadsheet. These files hold phone numbers, so keep them safe.",
    "CSV 可用試算表開啟。檔案含有電話號碼，請妥善保管。",
    "CSV は表計算ソフトで開けます。電話番号を含むため、取り扱いにご注意ください。",
  ],
  customers: ["Customers and forecasts", "顧客與預測", "お客様と予測"],
  visits: ["Visits", "來店紀錄", "来店記録"],
  consent: ["Record of consent", "同意紀錄", "同意の記録"],
  messages: ["Texts", "簡訊紀錄", "SMS の記録"],
});
