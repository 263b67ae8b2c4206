import { dictionary } from "../../shared/words.js";

export const TODAY = dictionary({
  expect: [
    "Expect about {n, plural, one {# familiar face} other {# familiar faces}} today",
    "今天大約會有 {n, number} 位熟面孔",
    "今日は約{n, number}人の来店が見込めます",
  ],
  undecided: [
    "{n, plural, one {A reply may be a request to stop the texts. It counts} other {# replies may be requests to stop the texts. The first counts}} as an opt-out on {time} unless the owner decides.",
    "有 {n, number} 則回覆可能是要求退訂。店主若未決定，將從 {time} 起視為退訂。",
    "配信停止の希望かもしれない返信が{n, number}件あります。オーナーの判断がなければ、{time} から順に配信停止として扱います。",
  ],
  readReplies: ["Read the replies", "查看回覆", "返信を見る"],
  expectMore: [
    "About {n, plural, one {# more familiar face} other {# more familiar faces}} today",
    "今天大約還有 {n, number} 位熟面孔會來",
    "今日はあと約{n, number}人の来店が見込めます",
  ],
  expectNobody: ["Nobody else is due today", "今天沒有其他預計來店的顧客", "今日はほかに来店の見込みはありません"],
  stamped: ["{came, number} stamped so far", "已有 {came, number} 位集點", "来店済み {came, number}人"],
  tally: [
    "{came, number} stamped so far, about {toCome, number} to come",
    "已有 {came, number} 位集點，預計還有 {toCome, number} 位",
    "来店済み {came, number}人、これから約{toCome, number}人",
  ],
  learning: [
    "Working through your history. These figures will settle in a moment.",
    "正在整理您的歷史紀錄，數字稍後就會更新。",
    "履歴を読み込んでいます。数字はまもなく確定します。",
  ],
  shutBetween: [
    "Were you shut from {from} to {to}?",
    "{from} 到 {to} 有休息嗎？",
    "{from}から{to}まで休業していましたか？",
  ],
  shutSince: ["Have you been shut since {from}?", "從 {from} 起都在休息嗎？", "{from}から休業していますか？"],
  shutNote: [
    "Hardly any visits were recorded, so nobody counts as late for those days. Yes keeps it that way, and is also right if you were open but gave no stamps. No counts them as days that your customers stayed away.",
    "這段期間幾乎沒有來店紀錄，所以不會把任何人算成太久沒來。選「是」會維持這樣；有營業但沒有集點，也請選「是」。選「否」則會算成顧客沒來的日子。",
    "来店の記録がほとんどないため、この期間は来店の間隔に数えていません。「はい」ならそのままです。営業していてもスタンプを押していなかった場合は「はい」を選んでください。「いいえ」なら、お客様が来なかった日として数えます。",
  ],
  wasShut: ["Yes, add the closure", "是，加入休假", "はい、休業として登録"],
  wasOpen: ["No, count those days", "否，照常計算", "いいえ、営業日として数える"],
  slipping: ["Slipping away", "漸漸疏遠的顧客", "足が遠のいているお客様"],
  slippingNote: [
    "{n, plural, one {# repeat customer is} other {# repeat customers are}} overdue, with {value} at stake over 90 days.",
    "{n, number} 位回頭客超過平常的間隔還沒來，未來 90 天可能少了 {value}。",
    "リピーター{n, number}人の来店が、いつもより空いています。今後90日で{value}に相当します。",
  ],
  allSlipping: ["See them all", "查看全部", "すべて見る"],
  away: ["away {n} days", "{n} 天沒來", "{n}日来店なし"],
  nobodySlipping: [
    "Nobody is slipping. Anyone who misses their usual rhythm will show up here.",
    "目前沒有人疏遠。有顧客超過平常的間隔時，會顯示在這裡。",
    "足が遠のいているお客様はいません。いつもの間隔を過ぎると、ここに表示されます。",
  ],
  expected: ["Likely today", "今天可能會來", "今日来そうなお客様"],
  expectedNote: ["With the chance that each comes in.", "數字是今天來店的機率。", "数字は今日来店する確率です。"],
  nobodyExpected: ["Nobody in particular is due.", "目前沒有特別可能會來的顧客。", "特に来店が近いお客様はいません。"],
  texts: ["Texts coming up", "即將發送的簡訊", "これから送る SMS"],
  textsNote: [
    "{n, number} in the next seven days. A visit calls its text off.",
    "未來七天共 {n, number} 則。顧客先來店就會自動取消。",
    "今後7日間で{n, number}通。先に来店があれば取りやめます。",
  ],
  noTexts: [
    "No text is planned. They go to customers who agreed, once their rhythm is clear.",
    "目前沒有排定的簡訊。顧客同意接收、而且看得出來店規律後才會排定。",
    "予定はありません。受信に同意し、来店ペースがつかめたお客様に送ります。",
  ],
  outbox: ["Open the outbox", "開啟寄件匣", "送信箱を開く"],
  digestNote: ["Your week in two minutes.", "兩分鐘看完這一週。", "この1週間を2分で。"],
  freshCard: ["A fresh card", "一張全新的集點卡", "まっさらなカードから"],
  freshCardLead: [
    "After the first stamps, this page shows who is due and who is slipping away.",
    "開始集點之後，這裡會顯示誰快來了、誰漸漸疏遠。",
    "スタンプがたまり始めると、来店が近い方と足が遠のいている方がここに表示されます。",
  ],
  pair: ["Put a tablet on the counter", "在櫃檯放一台平板", "レジにタブレットを置く"],
  pairNote: [
    "Any tablet or phone with a browser.",
    "有瀏覽器的平板或手機都可以。",
    "ブラウザがあればスマホでも使えます。",
  ],
  import: ["Bring in past visits", "匯入過去的來店紀錄", "これまでの来店記録を取り込む"],
  importNote: [
    "With your till’s export, forecasts start today.",
    "有 POS 的匯出檔，今天就能開始預測。",
    "POS レジのデータがあれば、今日から予測できます。",
  ],
  readTexts: ["Read what the texts will say", "看看簡訊會怎麼寫", "SMS の文面を確認する"],
  readTextsNote: [
    "Nothing is sent until you go live.",
    "正式發送前不會寄出任何簡訊。",
    "本番配信を始めるまでは送られません。",
  ],
});
