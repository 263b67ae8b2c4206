import type { ChurnState } from "../../../model/churn-rule.js";
import type { Trade } from "../../../model/presets.js";
import { dictionary, type Phrase } from "../../shared/words.js";

export const PAGES = dictionary({
  today: ["Today", "今天", "今日"],
  customers: ["Customers", "顧客", "お客様"],
  churn: ["Churn", "去留", "定着"],
  campaigns: ["Campaigns", "簡訊", "配信"],
  digest: ["Weekly digest", "每週摘要", "週間レポート"],
  settings: ["Settings", "設定", "設定"],
  showMore: ["Show more", "顯示更多", "さらに表示"],
});

export const STATES = dictionary({
  new: ["New", "新客", "新規"],
  retained: ["Regular", "常客", "常連"],
  dormant: ["Slipping", "漸疏遠", "ご無沙汰"],
  returned: ["Back again", "回流", "再来店"],
  churned: ["Gone", "已流失", "離脱"],
  left: ["Left", "已退出", "退会"],
}) satisfies Record<ChurnState, Phrase>;

export const TRADES = dictionary({
  cafe: ["Café", "咖啡店", "カフェ"],
  restaurant: ["Restaurant", "餐廳", "飲食店"],
  salon: ["Salon", "美容美髮", "サロン"],
  retail: ["Shop", "零售店", "小売店"],
}) satisfies Record<Trade, Phrase>;

export const RHYTHM = dictionary({
  day: ["{n, plural, one {About every day} other {About every # days}}", "約每 {n} 天一次", "約{n}日ごと"],
  week: ["{n, plural, one {About every week} other {About every # weeks}}", "約每 {n} 週一次", "約{n}週間ごと"],
  month: ["{n, plural, one {About every month} other {About every # months}}", "約每 {n} 個月一次", "約{n}か月ごと"],
  habit: ["{cycle}, usually on {weekday}", "{cycle}，多在{weekday}", "{cycle}、{weekday}が多め"],
});

export const AMOUNTS = dictionary({
  visits: ["{n, plural, one {# visit} other {# visits}}", "{n, number} 次", "{n, number}回"],
  days: ["{n, plural, one {# day} other {# days}}", "{n, number} 天", "{n, number}日"],
  between: ["{low} to {high}", "{low}～{high}", "{low}〜{high}"],
});

/** The facts that set-up asks for and Settings changes. */
export const SHOP_FACTS = dictionary({
  name: ["Shop name", "店名", "店名"],
  nameHint: ["Every text starts with it.", "每則簡訊都以店名開頭。", "すべての SMS の先頭に入ります。"],
  trade: ["Kind of shop", "店家類型", "業種"],
  language: ["Language for customers", "給顧客看的語言", "お客様向けの言語"],
  languageHint: ["Used at the counter and in texts.", "用於櫃檯畫面和簡訊。", "レジの画面と SMS で使います。"],
  cardSize: ["Stamps on a card", "集滿點數", "満了のスタンプ数"],
  reward: ["Reward", "獎勵", "特典"],
  rewardExample: ["a free coffee", "咖啡一杯", "コーヒー1杯無料"],
  typicalSpend: ["Typical spend", "平均消費", "平均客単価"],
  typicalSpendHint: ["On one visit.", "每次來店的金額。", "1回の来店あたり。"],
  margin: ["Margin (%)", "毛利率（%）", "粗利率（%）"],
  marginHint: ["What you keep of a sale.", "每筆消費中您留下的比例。", "売上のうち手元に残る割合。"],
  offer: ["Offer", "優惠內容", "クーポンの内容"],
  offerExample: ["A free pastry", "免費甜點一份", "焼き菓子1個サービス"],
  offerCost: ["Cost to you", "您的成本", "お店の負担"],
  offerDays: ["Good for (days)", "有效天數", "有効日数"],
});
