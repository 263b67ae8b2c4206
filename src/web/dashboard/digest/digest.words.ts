import { dictionary } from "../../shared/words.js";

export const DIGEST = dictionary({
  week: ["Week", "期間", "期間"],
  lastSeven: ["The last seven days", "最近七天", "直近7日間"],
  waiting: ["Its email has not gone yet.", "這份摘要的郵件還沒寄出。", "このレポートのメールはまだ送られていません。"],
  unknown: [
    "Its email may not have arrived.",
    "這份摘要的郵件可能沒有送達。",
    "このレポートのメールは届いていない可能性があります。",
  ],
  failed: [
    "Its email could not be sent. Check “Digest and email” in Settings.",
    "郵件寄送失敗，請檢查「設定」中的「摘要與電子郵件」。",
    "メールを送れませんでした。「設定」の「レポートとメール」を確認してください。",
  ],
});
