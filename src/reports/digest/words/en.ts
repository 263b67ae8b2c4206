import type { DigestWords } from "./words.js";

const some = (count: number, noun: string): string => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const ENGLISH: DigestWords = {
  title: (store) => `${store}: your week`,
  period: (from, to, year) => `${from} to ${to}, ${year}`,
  titles: {
    atRisk: "Most worth keeping",
    week: "Against the week before",
    projection: "Where this is heading",
    forecasts: "How the forecasts did",
    texts: "Texts",
    data: "How far the data goes",
    closure: "Were you shut?",
    tablets: "A tablet has gone quiet",
  },
  slipping: (count, value) =>
    `${some(count, "regular")} ${count === 1 ? "is" : "are"} slipping away, with ${value} at stake.`,
  nobodySlipping: "No regular is slipping away.",
  visits: (count) => some(count, "visit"),
  reason: ({ count, unit }, weekday, daysAway, visitDays) =>
    `Away ${some(daysAway, "day")}. Came about every ${count === 1 ? unit : some(count, unit)}${weekday ? `, usually on ${weekday}` : ""}; ${some(visitDays, "visit")} in all.`,
  actions: {
    "text-planned": "Nothing to do: a text goes on {date}.",
    texted: "Texted on {date}. Give it a few days.",
    booked: "Nothing to do: booked for {date}.",
    "go-live": "Their text is only a preview. Go live to reach them.",
    "resume-texts": "Texts are paused. Resume them to reach this customer.",
    "switch-on-win-back": "Switch on the win-back text, with an offer, to reach them.",
    "ask-consent": "Not signed up for texts. Ask when they next come in.",
    "add-phone": "No number on file. Ask for one when they next come in.",
    "check-number": "Texts to them keep failing. Check their number.",
    "opted-out": "They asked for no texts. Just welcome them if they come.",
    "held-out": "In the comparison group, so not texted. Welcome them if they come.",
    "import-file": "Import your latest sales to see whether they have been in.",
    "welcome-back": "No text is due. Have a treat ready for when they return.",
  },
  atStakeMeans: "At stake: 90 days at their usual pace, times the chance that they have not left for good.",
  states: {
    new: "New",
    retained: "Regular",
    dormant: "Slipping",
    returned: "Back again",
    churned: "Gone",
    left: "Left",
  },
  tableHead: ["Customers", "At week's end", "Change"],
  slippingMeans: "Slipping here includes those who came only once.",
  traffic: (visits, before) => `${some(visits, "visit")}, against ${before.toLocaleString("en")} the week before.`,
  moves: (joined, slipped, cameBack, gone) =>
    `${joined} came for the first time, ${cameBack} came back, ${slipped} began to slip and ${gone} now seem gone.`,
  projection: (baseMonth, base, month, { value, low, high }) =>
    `Active customers at the end of ${baseMonth}: ${base}. At this rate, expect about ${value} by the end of ${month} (${low} to ${high}).`,
  noProjection: "A projection needs two month ends of history.",
  forecasts: (expected, came) => `Of the customers you already had, we expected ${expected} to come, and ${came} did.`,
  likely: (count, came) => `Of the ${count} we thought more likely than not, ${came} came.`,
  noForecasts: "There were no customers to forecast yet.",
  sent: (count, cost, failed, optOuts) =>
    `${count} sent${cost ? `, for about ${cost}` : ""}. ${failed} failed, and ${optOuts} opted out.`,
  previews: (count) => `Previewed but not sent: ${count}.`,
  heldOut: (count) => `Held back for the comparison: ${count}.`,
  visitsVerdicts: {
    "too-early": "It is too early to tell whether the texts bring more visits.",
    "no-holdout": "There is no comparison group, so the effect of the texts cannot be measured.",
    more: "Texted customers come more often than the comparison group.",
    fewer: "Texted customers come less often than the comparison group.",
  },
  profitVerdicts: { pays: "The texts earn more than they cost.", loses: "The texts cost more than they earn." },
  extraVisits: ({ value, low, high }) => `Extra visits so far: between ${low} and ${high}; best guess ${value}.`,
  profit: ({ value, low, high }) => `Profit after costs: between ${low} and ${high}; best guess ${value}.`,
  simulated: "This is a simulation. No text was sent, so any difference here is chance.",
  quietTablet: (name, lastVisit) =>
    `“${name}” has posted no visit since ${lastVisit}. Check that it is on and online: until it is, its customers look absent.`,
  dataThrough: (date) =>
    `Visits are complete up to ${date}, and the figures on visits stop there. Texts are counted for the week just ended.`,
  closureQuestion: (from, to) =>
    `Hardly any visits were recorded from ${from} to ${to}, so nobody counts as late for those days. Say on the Today page whether the shop was shut.`,
  openDashboard: "Open the dashboard",
  short: {
    visits: (count) => `${some(count, "visit")} last week.`,
    slipping: (count, value) => `${some(count, "regular")} slipping away, ${value} at stake.`,
    visitsThrough: (count, date) => `${some(count, "visit")} in the week to ${date}.`,
    quietTablet: "A tablet has gone quiet.",
  },
};
