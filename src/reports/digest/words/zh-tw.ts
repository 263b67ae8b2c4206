import type { DigestWords } from "./words.js";

const UNITS = { day: "天", week: "週", month: "個月" };
const n = (count: number): string => count.toLocaleString("zh-TW");

export const CHINESE: DigestWords = {
  title: (store) => `${store} 每週摘要`,
  period: (from, to, year) => `${from}至${to}（${year}年）`,
  titles: {
    atRisk: "最值得挽回的顧客",
    week: "與前一週相比",
    projection: "未來走勢",
    forecasts: "上週預測準不準",
    texts: "簡訊",
    data: "資料截止日",
    closure: "這段期間有休息嗎？",
    tablets: "有平板沒有動靜",
  },
  slipping: (count, value) => `${n(count)} 位常客漸漸疏遠，可能損失 ${value}。`,
  nobodySlipping: "目前沒有常客疏遠。",
  visits: (count) => `${n(count)} 次來店`,
  reason: ({ count, unit }, weekday, daysAway, visitDays) =>
    `已 ${n(daysAway)} 天沒來。以往約每${count === 1 ? "" : ` ${count} `}${UNITS[unit]}來一次${weekday ? `，多在${weekday}` : ""}，共來過 ${n(visitDays)} 次。`,
  actions: {
    "text-planned": "不必處理：{date}會傳送簡訊。",
    texted: "已於{date}傳送簡訊，再等幾天看看。",
    booked: "不必處理：已預約{date}。",
    "go-live": "簡訊目前只是預覽，正式啟用後才會送達。",
    "resume-texts": "簡訊已暫停，恢復後才會傳給這位顧客。",
    "switch-on-win-back": "開啟挽回簡訊並附上優惠，就能再聯絡。",
    "ask-consent": "尚未同意接收簡訊，下次來店時可以問問。",
    "add-phone": "沒有電話號碼，下次來店時可以問問。",
    "check-number": "簡訊一再傳送失敗，請確認號碼。",
    "opted-out": "已表示不收簡訊，來店時熱情招呼就好。",
    "held-out": "屬於對照組，不傳簡訊。來店時請熱情招呼。",
    "import-file": "請匯入最新的銷售紀錄，確認對方是否來過。",
    "welcome-back": "目前沒有預定的簡訊，回來時不妨準備一點小心意。",
  },
  atStakeMeans: "可能損失：照平常頻率的 90 天份，乘以尚未真正離開的機率。",
  states: { new: "新客", retained: "常客", dormant: "漸疏遠", returned: "回流", churned: "已流失", left: "已退出" },
  tableHead: ["顧客", "當週結束時", "增減"],
  slippingMeans: "表中的「漸疏遠」包含只來過一次的顧客。",
  traffic: (visits, before) => `來店 ${n(visits)} 人次，前一週為 ${n(before)} 人次。`,
  moves: (joined, slipped, cameBack, gone) =>
    `${joined} 位初次來店，${cameBack} 位回流，${slipped} 位開始疏遠，${gone} 位流失。`,
  projection: (baseMonth, base, month, { value, low, high }) =>
    `${baseMonth}底有 ${base} 位活躍顧客。照目前趨勢，${month}底約有 ${value} 位（${low} 至 ${high} 位）。`,
  noProjection: "紀錄跨過兩個月底之後才能推估。",
  forecasts: (expected, came) => `既有顧客中，預測會來 ${expected} 位，實際來了 ${came} 位。`,
  likely: (count, came) => `來店機率過半的 ${count} 位中，來了 ${came} 位。`,
  noForecasts: "當時還沒有可預測的顧客。",
  sent: (count, cost, failed, optOuts) =>
    `已傳送 ${count} 則${cost ? `，費用約 ${cost}` : ""}。${failed} 則失敗，${optOuts} 位退訂。`,
  previews: (count) => `另有 ${count} 則只是預覽，並未送出。`,
  heldOut: (count) => `${count} 則因屬於對照組而未傳送。`,
  visitsVerdicts: {
    "too-early": "簡訊是否帶來更多來店，現在還看不出來。",
    "no-holdout": "沒有對照組，因此無法衡量簡訊的效果。",
    more: "收到簡訊的顧客比對照組更常來。",
    fewer: "收到簡訊的顧客比對照組更少來。",
  },
  profitVerdicts: { pays: "簡訊帶來的利潤高於成本。", loses: "簡訊的成本高於帶來的利潤。" },
  extraVisits: ({ value, low, high }) => `至今增加的來店次數：介於 ${low} 與 ${high} 之間，估計為 ${value}。`,
  profit: ({ value, low, high }) => `扣除成本後的利潤：介於 ${low} 與 ${high} 之間，估計為 ${value}。`,
  simulated: "這是模擬結果。實際上沒有傳送簡訊，任何差異都只是巧合。",
  quietTablet: (name, lastVisit) =>
    `「${name}」在${lastVisit}之後就沒有來店紀錄。請確認它已開機並連上網路，否則顧客會被當成沒來。`,
  dataThrough: (date) => `來店紀錄完整到${date}，來店相關數字只算到這一天。簡訊則統計剛結束的這一週。`,
  closureQuestion: (from, to) =>
    `${from}到${to}幾乎沒有來店紀錄，因此這幾天不會把任何人算成太久沒來。請在「今天」頁面回答當時是否休息。`,
  openDashboard: "開啟管理頁面",
  short: {
    visits: (count) => `上週來店${n(count)}人次。`,
    slipping: (count, value) => `${n(count)}位常客漸疏遠，可能損失${value}。`,
    visitsThrough: (count, date) => `截至${date}的一週來店${n(count)}人次。`,
    quietTablet: "有平板沒有動靜。",
  },
};
