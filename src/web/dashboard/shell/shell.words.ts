import { dictionary } from "../../shared/words.js";

export const SHELL = dictionary({
  live: ["Texts are live", "正式發送中", "本番配信中"],
  previews: ["Previews only", "僅預覽", "プレビューのみ"],
  paused: ["Texts paused", "簡訊已暫停", "配信停止中"],
  demoShop: ["Demo shop", "示範店", "デモ店舗"],
  demo: [
    "A demo shop: the customers are made up, no text can go, and nothing is kept.",
    "這是示範店：顧客都是虛構的，不會發出任何簡訊，資料也不會保留。",
    "デモ店舗です。お客様は架空で、SMS は送信されず、データも残りません。",
  ],
  ownShop: ["Set up my own shop", "建立我的店", "自分のお店を設定する"],
  dataThrough: ["Visits are complete up to {date}.", "來店紀錄完整到 {date}。", "来店記録は{date}までそろっています。"],
  importNewer: ["Import a newer file", "匯入較新的檔案", "新しいファイルを取り込む"],
  noPage: ["No such page", "找不到這個頁面", "ページが見つかりません"],
  noPageHint: [
    "The link may be old, or the page may be for the owner alone.",
    "連結可能已失效，或這個頁面只有店主能看。",
    "リンクが古いか、オーナー専用のページです。",
  ],
});
