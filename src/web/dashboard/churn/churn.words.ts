import type { ChurnRule } from "../../../model/churn-rule.js";
import { dictionary, type Phrase } from "../../shared/words.js";

export const CHURN = dictionary({
  title: ["Who stays, who goes", "誰留下，誰離開", "続くお客様、離れるお客様"],
  lead: [
    "Active customers are the new, the regular and those who are back again.",
    "活躍顧客包含新客、常客和回流的顧客。",
    "アクティブなお客様とは、新規・常連・再来店の方のことです。",
  ],
  tooEarly: [
    "This needs two month ends to compare. Import past visits to see it today.",
    "需要經過兩個月底才能比較。匯入過去的紀錄，今天就能看到。",
    "比較には月末が2回必要です。過去の来店記録を取り込めば、今日から見られます。",
  ],
  rule: ["Count someone as slipping", "何時算是漸疏遠", "「ご無沙汰」とみなす基準"],
  active: ["Active customers", "活躍顧客", "アクティブなお客様"],
  endOf: ["at the end of {month}", "{month}底", "{month}末"],
  by: ["By {month}", "到{month}", "{month}の見込み"],
  retainedLasts: ["From regular to gone", "從常客到流失", "常連から離脱まで"],
  newLasts: ["From new to gone", "從新客到流失", "新規から離脱まで"],
  months: ["{n, plural, one {# month} other {# months}}", "{n, number} 個月", "{n, number}か月"],
  onAverage: ["on average", "平均", "平均"],
  projection: ["The months ahead", "未來幾個月", "これからの見通し"],
  projectionNote: [
    "Active customers, if people keep joining and leaving as they have.",
    "若顧客加入和離開的情況不變，活躍顧客人數的走勢。",
    "これまでと同じペースで増減した場合の、アクティブなお客様の数。",
  ],
  soFar: ["So far", "實際", "実績"],
  likely: ["Likely", "預估", "見込み"],
  nobodyNew: ["With nobody new", "若沒有新客", "新規がない場合"],
  trackRecord: [
    "A month ahead, {projected} were expected for {month}. There were {actual}.",
    "一個月前預估{month}有 {projected} 位，實際是 {actual} 位。",
    "{month}は1か月前の予測が{projected}人、実際は{actual}人でした。",
  ],
  whatIf: ["What if", "如果", "もしも"],
  whatIfNote: [
    "Move one slider at a time to see what is worth your effort.",
    "一次調整一項，看看哪件事最值得花心思。",
    "1つずつ動かして、どこに力を入れるとよいか見てみましょう。",
  ],
  newSettle: [
    "Newcomers who become regulars in a month (now {usual})",
    "一個月內成為常客的新客（目前 {usual}）",
    "1か月で常連になる新規（現在 {usual}）",
  ],
  regularsSlip: [
    "Regulars who slip in a month (now {usual})",
    "一個月內變疏遠的常客（目前 {usual}）",
    "1か月でご無沙汰になる常連（現在 {usual}）",
  ],
  slippingReturn: [
    "Slipping customers who are back again (now {usual})",
    "疏遠後又回來的顧客（目前 {usual}）",
    "ご無沙汰から戻るお客様（現在 {usual}）",
  ],
  more: [
    "About {n, plural, one {# more active customer} other {# more active customers}} by {month}.",
    "到{month}，活躍顧客約多 {n, number} 位。",
    "{month}にはアクティブなお客様が約{n, number}人増えます。",
  ],
  fewer: [
    "About {n, plural, one {# active customer} other {# active customers}} fewer by {month}.",
    "到{month}，活躍顧客約少 {n, number} 位。",
    "{month}にはアクティブなお客様が約{n, number}人減ります。",
  ],
  flow: ["From one month to the next", "從這個月到下個月", "ひと月の動き"],
  flowNote: [
    "Where customers start a typical month, on the left, and where they end it.",
    "一般月份裡，顧客月初（左）和月底（右）的狀態。",
    "平均的な月の、月初（左）と月末（右）のお客様の状態。",
  ],
  chances: ["Where they are a month later", "一個月後的狀態", "1か月後の状態"],
  meanings: ["What the names mean", "各狀態的意思", "それぞれの意味"],
  newMeans: [
    "A first visit, or the first after being gone.",
    "第一次來，或流失後再度光臨。",
    "初めて、または離脱後に初めて来店した方。",
  ],
  retainedMeans: ["They keep coming.", "持續來店。", "続けて来店している方。"],
  returnedMeans: ["They had slipped, and have just come back.", "疏遠後剛回來。", "ご無沙汰のあと、戻ってきた方。"],
  dormantMeans: [
    "They are late, by the rule chosen below.",
    "依下方所選的標準，太久沒來。",
    "下で選んだ基準より間が空いている方。",
  ],
  churnedMeans: [
    "Away so long that a return is unlikely.",
    "很久沒來，不太可能再回來。",
    "長く来店がなく、戻る見込みが低い方。",
  ],
  leftMeans: ["They ended their membership.", "已退出會員。", "退会した方。"],
});

export const RULES = dictionary({
  personal: ["When they are late by their own rhythm", "超過自己平常的間隔時", "その方のいつもの間隔を過ぎたとき"],
  monthly: ["After a month without a visit", "一整個月沒來時", "1か月来店がないとき"],
  "monthly-without-churn": [
    "After a month, and never as gone",
    "一整個月沒來時，且不列為流失",
    "1か月来店がないとき（離脱とはしない）",
  ],
}) satisfies Record<ChurnRule, Phrase>;
