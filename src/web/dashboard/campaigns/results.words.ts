import type { LiftReport } from "../../../model/lift/report.js";
import { dictionary, type Phrase } from "../../shared/words.js";

export const VERDICTS = dictionary({
  "too-early": ["Too early to tell", "現在下結論還太早", "結論を出すにはまだ早いようです"],
  "no-holdout": ["There is nobody to compare with", "沒有可比較的對象", "比べる相手がいません"],
  "no-prices": [
    "Set your typical spend and the price of a text",
    "請設定平均消費和簡訊單價",
    "平均客単価と SMS の単価を設定する",
  ],
  more: ["The texts bring more visits", "簡訊帶來了更多來店", "SMS で来店が増えています"],
  fewer: ["Texted customers come less often", "收到簡訊的顧客反而來得較少", "SMS を受け取った方の来店が減っています"],
  pays: ["The texts earn more than they cost", "簡訊賺的比花的多", "SMS は費用以上の利益を生んでいます"],
  loses: ["The texts cost more than they earn", "簡訊花的比賺的多", "SMS の費用が利益を上回っています"],
}) satisfies Record<LiftReport["verdict"], Phrase>;

export const RESULTS = dictionary({
  simulated: [
    "These results are simulated. They say nothing about what texts would do for your shop.",
    "這些成效是模擬的，不代表簡訊在您店裡的效果。",
    "この結果はシミュレーションです。実際のお店での効果を示すものではありません。",
  ],
  notLive: [
    "Only real texts are measured, so nothing is added while you are on previews.",
    "只有正式發送的簡訊才會計入，預覽期間不會累積成效。",
    "測定するのは本番の SMS だけです。プレビュー中は集計されません。",
  ],
  needs: [
    "A fair comparison needs 20 customers on each side, each followed for four weeks or more.",
    "兩組各需 20 位顧客、每位至少觀察四週，才能公平比較。",
    "公平に比べるには、両方のグループに20人ずつ、4週間以上の経過が必要です。",
  ],
  ranges: [
    "Under each figure is the range it could really lie in. While that takes in zero, it may be chance.",
    "數字下方是實際可能的範圍。範圍包含零時，差異可能只是巧合。",
    "数字の下は実際にありうる範囲です。ゼロを含むうちは、偶然の可能性があります。",
  ],
  profitOpen: [
    "It is too early to tell whether they pay. Under each figure is the range it could really lie in.",
    "是否划算還無法確定。數字下方是實際可能的範圍。",
    "採算が取れているかはまだ分かりません。数字の下は実際にありうる範囲です。",
  ],
  noHoldout: [
    "Hold back a few customers in Settings to see what the texts add.",
    "請在「設定」保留少數顧客當作對照組，才看得出簡訊的效果。",
    "「設定」で一部のお客様を比較用に残すと、SMS の効果が分かります。",
  ],
  unclear: ["Unclear", "尚不明確", "まだ不明"],
  extraVisits: ["Extra visits", "多出的來店", "増えた来店"],
  lift: ["Change in visits", "來店增減", "来店の増減"],
  extraSpend: ["Extra sales", "多出的營業額", "増えた売上"],
  profit: ["Profit after costs", "扣除成本後的獲利", "費用を引いた利益"],
  how: ["How this is measured", "成效怎麼算", "測り方"],
  howNote: [
    "Many customers would have come anyway. So {share} of them, picked by lot, get no texts, and only the difference counts.",
    "很多顧客本來就會來。因此隨機保留 {share} 的顧客不發簡訊，只計算兩組的差異。",
    "SMS がなくても来店する方は大勢います。そこで無作為に選んだ{share}には送らず、その差だけを効果として数えます。",
  ],
  texted: ["Texted", "收到簡訊", "送った方"],
  heldOut: ["Comparison group", "對照組", "送らなかった方"],
  waiting: ["Too recent to count", "尚在觀察", "経過待ち"],
  cost: ["Texts and offers cost", "簡訊與優惠成本", "SMS とクーポンの費用"],
});

export const REACH = dictionary({
  title: ["More people, or better aim", "多發一些，還是發準一些", "広く送るか、狙って送るか"],
  note: [
    "Timed texts go only to customers whose rhythm is known well enough. You choose how well.",
    "只有來店規律夠清楚的顧客才會收到適時提醒，標準由您決定。",
    "タイミングを合わせた SMS は、ペースが十分つかめたお客様にだけ送ります。その基準を選べます。",
  ],
  cutoff: ["Their usual gap is known to within", "平常間隔的誤差不超過", "いつもの間隔の誤差"],
  within: ["±{n, plural, one {# day} other {# days}}", "±{n} 天", "±{n}日"],
  reached: ["Regulars reached", "觸及的回頭客", "届くリピーター"],
  onTime: ["Texts on time", "時機準確的簡訊", "タイミングの的中"],
  caveat: [
    "From replaying your own past. On time means a visit followed within three days, not that the text caused it.",
    "依您過去的紀錄重新推演。「時機準確」指三天內有來店，不代表是簡訊促成的。",
    "お店の過去の記録で試算しています。「的中」は3日以内に来店があったという意味で、SMS の効果とは限りません。",
  ],
  working: ["Replaying your past visits…", "正在推演過去的紀錄…", "過去の記録で試算しています…"],
  tooShort: [
    "With eight weeks of visits, you will see here what each choice would have done.",
    "累積八週的紀錄後，這裡會顯示每種選擇的結果。",
    "8週間分の来店記録がたまると、選び方ごとの結果が表示されます。",
  ],
});
