import { dictionary } from "../../shared/words.js";

export const CUSTOMERS = dictionary({
  search: ["Search", "搜尋", "検索"],
  searchHint: ["Name or number", "姓名或號碼", "名前・番号"],
  sort: ["Order", "排序", "並び順"],
  everyone: ["Everyone", "全部", "すべて"],
  count: ["{n, plural, one {# customer} other {# customers}}", "{n, number} 位顧客", "{n, number}人"],
  cutShort: [
    "The newest {n, number} matches. Type more to narrow them.",
    "最新的 {n, number} 筆結果。多輸入幾個字可縮小範圍。",
    "新しい順に{n, number}件。入力を足すと絞り込めます。",
  ],
  summary: ["{visits} · last {date}", "{visits}・最近 {date}", "{visits}・前回 {date}"],
  noVisit: ["No visit yet", "尚未來店", "来店記録なし"],
  noMatch: [
    "Nobody matches. The last four digits of a number are enough.",
    "找不到符合的顧客。輸入電話末四碼就可以。",
    "該当するお客様がいません。電話番号は下4桁でも探せます。",
  ],
  nobodyYet: [
    "Customers appear here with their first stamp, or when you import past visits.",
    "顧客第一次集點或匯入紀錄後，就會出現在這裡。",
    "最初のスタンプを押すか、来店記録を取り込むと表示されます。",
  ],
});

export const SORTS = dictionary({
  recency: ["Latest visit", "最近來店", "最近の来店順"],
  absence: ["Longest away", "最久沒來", "ご無沙汰順"],
  frequency: ["Most visits", "來店最多", "来店回数順"],
  spend: ["Most spent", "消費最多", "利用額順"],
  value: ["Most at stake", "價值最高", "見込み額順"],
  state: ["By state", "依狀態", "状態別"],
});
