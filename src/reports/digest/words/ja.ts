import type { DigestWords } from "./words.js";

const UNITS = { day: "日", week: "週間", month: "か月" };
const n = (count: number): string => count.toLocaleString("ja");

export const JAPANESE: DigestWords = {
  title: (store) => `${store} 週間レポート`,
  period: (from, to, year) => `${from}〜${to}（${year}年）`,
  titles: {
    atRisk: "特に戻ってきてほしいお客様",
    week: "前の週との比較",
    projection: "今後の見通し",
    forecasts: "先週の予測の結果",
    texts: "SMS",
    data: "データの範囲",
    closure: "休業していましたか？",
    tablets: "記録が止まっているタブレット",
  },
  slipping: (count, value) => `常連${n(count)}人の足が遠のき、${value}を失うおそれがあります。`,
  nobodySlipping: "足が遠のいている常連はいません。",
  visits: (count) => `来店${n(count)}回分`,
  reason: ({ count, unit }, weekday, daysAway, visitDays) =>
    `${n(daysAway)}日間来店なし。以前は約${count}${UNITS[unit]}に1回${weekday ? `（主に${weekday}）` : ""}、計${n(visitDays)}回来店。`,
  actions: {
    "text-planned": "対応は不要です。{date}にSMSを送ります。",
    texted: "{date}にSMSを送りました。数日様子を見ましょう。",
    booked: "対応は不要です。{date}に予約があります。",
    "go-live": "SMSはまだプレビューのみです。配信を始めると届きます。",
    "resume-texts": "SMSは一時停止中です。再開すると届きます。",
    "switch-on-win-back": "呼び戻しのSMSを特典付きでオンにしましょう。",
    "ask-consent": "SMSは未登録です。次の来店時にご案内しましょう。",
    "add-phone": "電話番号がありません。次の来店時に伺いましょう。",
    "check-number": "SMSが続けて届いていません。番号を確認しましょう。",
    "opted-out": "SMSは配信停止中です。来店時に温かくお迎えしましょう。",
    "held-out": "比較グループのためSMSは送りません。来店時に温かくお迎えしましょう。",
    "import-file": "最新の売上を取り込んで、来店があったか確かめましょう。",
    "welcome-back": "SMSの予定はありません。次の来店時にささやかなおもてなしを。",
  },
  atStakeMeans: "表示の値は、いつものペースの90日分に、まだ離れていない確率を掛けたものです。",
  states: { new: "新規", retained: "常連", dormant: "ご無沙汰", returned: "再来店", churned: "離脱", left: "退会" },
  tableHead: ["お客様", "週の終わり", "増減"],
  slippingMeans: "表の「ご無沙汰」には、1回だけ来店したお客様も含みます。",
  traffic: (visits, before) => `来店は延べ${n(visits)}人でした（前の週は${n(before)}人）。`,
  moves: (joined, slipped, cameBack, gone) =>
    `初来店${joined}人、再来店${cameBack}人、新たにご無沙汰${slipped}人、離脱${gone}人。`,
  projection: (baseMonth, base, month, { value, low, high }) =>
    `${baseMonth}末に通っていたお客様は${base}人でした。このペースなら${month}末には約${value}人（${low}〜${high}人）の見込みです。`,
  noProjection: "見通しは、記録が月末を2回越えると表示されます。",
  forecasts: (expected, came) => `既存のお客様のうち${expected}人の来店を予測し、実際は${came}人でした。`,
  likely: (count, came) => `来店の確率が5割以上だった${count}人のうち、${came}人が来店しました。`,
  noForecasts: "予測の対象になるお客様はまだいませんでした。",
  sent: (count, cost, failed, optOuts) =>
    `送信${count}通${cost ? `（約${cost}）` : ""}、不達${failed}通、配信停止${optOuts}人。`,
  previews: (count) => `ほかに${count}通はプレビューのみで、送信していません。`,
  heldOut: (count) => `${count}通は比較のため送りませんでした。`,
  visitsVerdicts: {
    "too-early": "SMSで来店が増えたかどうかは、まだ判断できません。",
    "no-holdout": "比較グループがないため、SMSの効果は測れません。",
    more: "SMSを受け取ったお客様は、比較グループより多く来店しています。",
    fewer: "SMSを受け取ったお客様は、比較グループより来店が少なくなっています。",
  },
  profitVerdicts: { pays: "SMSの利益は費用を上回っています。", loses: "SMSの費用が利益を上回っています。" },
  extraVisits: ({ value, low, high }) => `これまでに増えた来店：${low}〜${high}回（推定${value}回）。`,
  profit: ({ value, low, high }) => `費用を引いた利益：${low}〜${high}（推定${value}）。`,
  simulated: "これはシミュレーションです。SMSは実際には送っていないため、差は偶然によるものです。",
  quietTablet: (name, lastVisit) =>
    `「${name}」は${lastVisit}を最後に来店の記録がありません。電源と接続をご確認ください。このままではお客様が来ていないことになります。`,
  dataThrough: (date) =>
    `来店記録は${date}までそろっており、来店の数字はその日までのものです。SMSは直近の1週間を集計しています。`,
  closureQuestion: (from, to) =>
    `${from}から${to}まで来店の記録がほとんどないため、この期間は来店の間隔に数えていません。休業していたかどうかを「今日」のページでお答えください。`,
  openDashboard: "管理画面を開く",
  short: {
    visits: (count) => `先週の来店${n(count)}人。`,
    slipping: (count, value) => `ご無沙汰の常連${n(count)}人（${value}）。`,
    visitsThrough: (count, date) => `${date}までの1週間の来店${n(count)}人。`,
    quietTablet: "記録のないタブレットあり。",
  },
};
