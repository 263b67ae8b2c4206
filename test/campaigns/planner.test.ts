import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planText, refuseAll } from "../../src/campaigns/planner.js";
import { assess } from "../../src/forecast/assess.js";
import { formatDay, MS_PER_DAY, parseDay, weekdayOf } from "../../src/model/day.js";
import { MINUTE } from "../../src/platform/clock.js";
import { WEEKDAYS } from "../../src/platform/fields.js";
import { CAMPAIGNS } from "../../src/stores/campaign-settings.js";
import { FRIDAYS, local, START, wallClock, ZONE } from "../support/calendar.js";
import { factsOf, storeIn } from "../texts/store.js";

/**
 * By default: a customer of ten Fridays, on the evening of the last, 1 May 2026, with every campaign on. They turn
 * dormant on Monday 11 May and churn on 29 August. The store texts from 10:00 to 17:00, but not on Sundays.
 */
function decide({ on = CAMPAIGNS, now = START, visits = FRIDAYS, facts, settings, store } = {}) {
  const time = typeof now === "string" ? local(now) : now;
  const campaigns = Object.fromEntries(CAMPAIGNS.map((campaign) => [campaign, { on: on.includes(campaign) }]));
  const shop = storeIn(ZONE, "US", { loadedAt: time, settings: { campaigns, ...settings }, ...store });
  const customer = assess(shop, factsOf(visits, facts), time);
  return { customer, ...planText(customer) };
}

/** With this campaign alone on: when its text goes, or why it does not. */
function outcome(campaign, given) {
  const { plan, reasons } = decide({ on: [campaign], ...given });
  return plan ? wallClock(plan.at) : reasons[campaign];
}

const ONCE = FRIDAYS.slice(-1);
const FORTNIGHTS = FRIDAYS.filter((_, week) => week % 2 === 1);
const DORMANT = "2026-05-11 04:00";

const texted = (campaign, time) => ({ texts: [{ campaign, at: local(time), retryAt: null }] });
const closed = (from, to = from) => ({ closures: [{ from, to }] });
const importedThrough = (date) => ({ historyThrough: parseDay(date) });
const emptyDaysThrough = (date, count) => ({
  shutDays: Array.from({ length: count }, (_, index) => parseDay(date) - count + 1 + index),
});

/** Each row is what the test shows, how it differs from the default, and the campaign's outcome. */
const cases = (campaign, rows) =>
  test.each(rows)("%s", (_, given, expected) => expect(outcome(campaign, given)).toBe(expected));

describe("return", () =>
  cases("return", [
    ["goes the day before their usual day", {}, "2026-05-07 10:00"],
    ["goes earlier to those who book ahead", { settings: { leadDays: 2 } }, "2026-05-05 10:00"],
    ["still goes just after their usual day", { now: "2026-05-08 18:30" }, "2026-05-09 10:00"],
    ["does not go once a visit is unlikely", { now: "2026-05-12 09:00" }, "no-likely-day"],
    ["does not go to a newcomer", { visits: ONCE }, "too-unsure"],
    ["heeds the store's own filter", { visits: FORTNIGHTS, settings: { cutoffDays: 1 } }, "too-unsure"],
    ["does not go when it is off", { on: [] }, "campaign-off"],
  ]));

describe("overdue", () =>
  cases("overdue", [
    ["waits until they are dormant", { now: "2026-05-11 03:59" }, "not-overdue"],
    ["goes on the day they turn dormant", { now: DORMANT }, "2026-05-11 10:00"],
    ["may be a week late", { now: "2026-05-18 09:00" }, "2026-05-18 10:00"],
    ["has no day left once that day's hours end", { now: "2026-05-18 17:00" }, "no-permitted-day"],
    ["may be no later", { now: "2026-05-19 09:00" }, "moment-passed"],
    [
      "waits for a week of opening after a long closure",
      { now: "2026-05-19 09:00", settings: closed("2026-05-08", "2026-05-12") },
      "2026-05-20 10:00",
    ],
    ["does not go to a newcomer", { visits: ONCE, now: "2026-07-16 09:00" }, "too-unsure"],
  ]));

describe("win-back", () =>
  cases("win-back", [
    ["waits until they are dormant", {}, "not-overdue"],
    ["goes three weeks before they would churn", { now: DORMANT }, "2026-08-08 10:00"],
    ["goes to a newcomer too, who churns on 6 October", { visits: ONCE, now: "2026-07-16 09:00" }, "2026-09-15 10:00"],
    ["may be a week late", { now: "2026-08-15 09:00" }, "2026-08-15 10:00"],
    ["may be no later", { now: "2026-08-16 09:00" }, "moment-passed"],
  ]));

describe("second-visit", () =>
  cases("second-visit", [
    ["goes when half of second visits have come, after 17 days", { visits: ONCE }, "2026-05-18 10:00"],
    ["follows the store's cycle", { visits: ONCE, settings: { usualCycleDays: 60 } }, "2026-06-18 10:00"],
    [
      "waits at least three days",
      { visits: ["2026-05-04"], now: "2026-05-04 12:00", settings: { usualCycleDays: 1 } },
      "2026-05-07 10:00",
    ],
    ["does not go after a second visit", { visits: FRIDAYS.slice(-2) }, "came-back"],
    ["does not go over a week late", { visits: ONCE, now: "2026-05-26 09:00" }, "moment-passed"],
  ]));

describe("reward", () => {
  const facts = { stampsEarned: [9] };
  cases("reward", [
    ["does not go two stamps short", { facts: { stampsEarned: [8] } }, "no-reward-near"],
    ["goes on return's day, one stamp short", { facts }, "2026-05-07 10:00"],
    ["goes for a full card", { facts: { stampsEarned: [12] } }, "2026-05-07 10:00"],
    ["follows the card's size", { facts: { stampsEarned: [4] }, settings: { card: { size: 5 } } }, "2026-05-07 10:00"],
    [
      "goes after their usual gap if they get no reminder",
      { facts, visits: FORTNIGHTS, settings: { cutoffDays: 1 } },
      "2026-05-15 10:00",
    ],
    [
      "and then waits at least a week",
      { facts, visits: ONCE, settings: { usualCycleDays: 3, cutoffDays: 1 } },
      "2026-05-08 10:00",
    ],
    ["goes when the reminder's days are past", { facts, now: "2026-05-12 09:00" }, "2026-05-12 10:00"],
    ["does not go over a week late", { facts, now: "2026-05-16 09:00" }, "moment-passed"],
  ]);
});

describe("among campaigns", () => {
  test("one is planned, and each of the others has its reason", () => {
    const { plan, reasons } = decide();
    expect(plan).toMatchObject({ campaign: "return", at: local("2026-05-07 10:00"), until: local("2026-05-07 17:00") });
    expect(reasons).toEqual({
      reward: "no-reward-near",
      "second-visit": "came-back",
      "win-back": "not-overdue",
      overdue: "not-overdue",
    });
  });

  test.each([
    ["the earlier day wins", { now: "2026-05-12 09:00" }, "overdue", "win-back"],
    ["on one day, reward goes before return", { facts: { stampsEarned: [9] } }, "reward", "return"],
    ["and before overdue", { now: "2026-05-12 09:00", facts: { stampsEarned: [9] } }, "reward", "overdue"],
  ])("%s", (_, given, first, second) => {
    expect(decide(given)).toMatchObject({ plan: { campaign: first }, reasons: { [second]: "another-first" } });
  });

  test("a text is worth the visits expected in the 90 days after it, at their own spend or else the store's", () => {
    const { plan, customer } = decide();
    expect(plan.worth).toBe(customer.forecast.expectedVisits(parseDay("2026-05-07"), 90));
    const store = { meanSpend: 300 };
    expect(decide({ store }).plan.worth).toBeCloseTo(300 * plan.worth);
    expect(decide({ store, facts: { spend: 2000, pricedDays: 4 } }).plan.worth).toBeCloseTo(500 * plan.worth);
  });
});

describe("no campaign", () => {
  const named = { sender: { address: "CornerCafe" } };

  test.each([
    ["no-consent", { facts: { consent: "none" } }],
    ["opted-out", { facts: { consent: "withdrawn" } }],
    ["no-phone", { facts: { phone: null } }],
    ["doubtful-reply", { facts: { isOnHold: true } }],
    ["unreachable", { facts: { failedTexts: 3 } }],
    ["no-way-out", { store: { ...named, live: true } }],
    ["left", { facts: { leftDay: parseDay("2026-05-01"), consent: "withdrawn" } }],
    ["booked", { now: "2026-05-04 09:00", facts: { bookedDay: parseDay("2026-05-04") } }],
    ["churned", { now: "2026-08-29 09:00" }],
  ])("goes to someone who is %s", (reason, given) => {
    const { plan, reasons } = decide(given);
    expect({ plan, reasons }).toEqual(refuseAll(reason));
    expect([plan, Object.keys(reasons)]).toEqual([null, CAMPAIGNS]);
  });

  test.each([
    ["two failed texts", { facts: { failedTexts: 2 } }],
    ["a sender's name, in a preview", { store: named }],
    [
      "a sender's name, with a link to opt out by",
      { store: { ...named, live: true, publicUrl: "https://example.com" } },
    ],
    ["a booking that they have kept", { facts: { bookedDay: parseDay("2026-05-01") } }],
    ["a booking that they missed", { now: "2026-05-05 09:00", facts: { bookedDay: parseDay("2026-05-04") } }],
  ])("is held back by %s", (_, given) => expect(outcome("return", given)).toBe("2026-05-07 10:00"));
});

describe("earlier texts", () => {
  cases("return", [
    ["a campaign goes once between visits", { facts: texted("return", "2026-05-02 10:00") }, "already-texted"],
    ["and again after a visit", { facts: texted("return", "2026-04-16 10:00") }, "2026-05-07 10:00"],
    ["the cap ends to the minute", { facts: texted("overdue", "2026-04-23 13:07") }, "2026-05-07 13:07"],
    ["the cap moves a reminder", { facts: texted("return", "2026-04-24 10:00") }, "2026-05-08 10:00"],
    ["or leaves it no likely day", { facts: texted("return", "2026-04-30 10:00") }, "no-likely-day"],
    [
      "a text on the day of a visit counts as before it, and the cap is the store's own",
      { facts: texted("return", "2026-05-01 11:00"), settings: { capDays: 7 } },
      "2026-05-08 11:00",
    ],
    [
      "one that was refused for now holds the next back, and uses up nothing",
      { facts: { texts: [{ campaign: "return", at: null, retryAt: local("2026-05-07 10:30") }] } },
      "2026-05-07 10:30",
    ],
  ]);
  const facts = texted("return", "2026-05-07 10:00");
  cases("overdue", [
    ["overdue waits for the cap", { facts, now: DORMANT }, "2026-05-21 10:00"],
    ["and its week runs from the cap's end", { facts, now: "2026-05-28 09:00" }, "2026-05-28 10:00"],
    ["and no longer", { facts, now: "2026-05-29 09:00" }, "moment-passed"],
  ]);
});

describe("hours", () => {
  const hours = (weekdays, from = "10:00", to = "17:00") => ({
    now: DORMANT,
    settings: { hours: { weekdays, from, to } },
  });
  cases("overdue", [
    ["within them a text goes at once", { now: "2026-05-11 13:20" }, "2026-05-11 13:20"],
    ["in their last minute too", { now: "2026-05-11 16:59" }, "2026-05-11 16:59"],
    ["after them it waits for the next day", { now: "2026-05-11 17:00" }, "2026-05-12 10:00"],
    ["it passes over Sunday", { now: "2026-05-16 18:00" }, "2026-05-18 10:00"],
    ["they are the store's own", hours(["wed"], "14:30"), "2026-05-13 14:30"],
    ["with none, nothing goes", hours([]), "no-permitted-day"],
    [
      "a number in California waits for 10:00 there",
      { now: DORMANT, facts: { phone: "+14155550101" } },
      "2026-05-11 13:00",
    ],
  ]);
  cases("second-visit", [
    ["a text passes over a public holiday", { visits: ["2026-05-08"], now: "2026-05-08 12:00" }, "2026-05-26 10:00"],
  ]);
});

describe("closures", () => {
  cases("return", [
    ["a reminder moves off a closed weekday", { settings: { closedWeekdays: ["thu"] } }, "2026-05-06 10:00"],
  ]);
  const newcomer = { visits: ONCE, now: "2026-05-18 09:00" };
  cases("second-visit", [
    [
      "a text waits for the reopening",
      { ...newcomer, settings: closed("2026-05-18", "2026-05-20") },
      "2026-05-21 10:00",
    ],
    ["but not for over a week", { ...newcomer, settings: closed("2026-05-18", "2026-05-26") }, "no-permitted-day"],
    [
      "after five empty days none goes today",
      { ...newcomer, store: emptyDaysThrough("2026-05-17", 5) },
      "2026-05-19 10:00",
    ],
    ["after four it does", { ...newcomer, store: emptyDaysThrough("2026-05-17", 4) }, "2026-05-18 10:00"],
    ["and after five that are over", { ...newcomer, store: emptyDaysThrough("2026-05-16", 5) }, "2026-05-18 10:00"],
  ]);
  cases("overdue", [
    [
      "closed days turn nobody dormant",
      { now: "2026-05-14 09:00", settings: closed("2026-05-04", "2026-05-13") },
      "not-overdue",
    ],
  ]);
});

describe("imported history", () => {
  const store = importedThrough("2026-05-11");
  cases("overdue", [
    ["triggers nothing", { now: DORMANT, store }, "history"],
    ["but the day after it does", { now: DORMANT, store: importedThrough("2026-05-10") }, "2026-05-11 10:00"],
    [
      "cancels no text that was planned",
      { now: DORMANT, store, facts: { plannedCampaign: "overdue" } },
      "2026-05-11 10:00",
    ],
    ["spares that campaign alone", { now: DORMANT, store, facts: { plannedCampaign: "return" } }, "history"],
  ]);
  cases("return", [["holds back no reminder", { store: importedThrough("2026-05-01") }, "2026-05-07 10:00"]]);
});

test("any plan keeps to the hours, closures and cap, and stands when it is asked for again at its time", () => {
  const lastVisit = parseDay("2026-05-01");
  const between = (min, max) => fc.integer({ min, max });
  const situations = fc.record({
    on: fc.subarray([...CAMPAIGNS], { minLength: 2 }),
    gap: between(3, 30),
    count: between(1, 10),
    stamps: between(7, 10),
    minutesOn: between(0, 40 * 24 * 60),
    textedMinutesAgo: between(0, 40 * 24 * 60),
    capDays: between(7, 30),
    weekdays: fc.subarray([...WEEKDAYS], { minLength: 3 }),
    closedWeekdays: fc.subarray([...WEEKDAYS], { maxLength: 2 }),
    closedFrom: between(lastVisit + 1, lastVisit + 40),
    closedFor: between(0, 10),
  });
  const planned = new Set();

  const property = fc.property(situations, ({ on, gap, count, capDays, weekdays, closedWeekdays, ...drawn }) => {
    const now = local(START) + drawn.minutesOn * MINUTE;
    const textedAt = now - drawn.textedMinutesAgo * MINUTE;
    const [from, to] = [drawn.closedFrom, drawn.closedFrom + drawn.closedFor].map(formatDay);
    const given = {
      on,
      visits: Array.from({ length: count }, (_, index) => formatDay(lastVisit - (count - 1 - index) * gap)),
      facts: { stampsEarned: [drawn.stamps], texts: [{ campaign: "return", at: textedAt, retryAt: null }] },
      settings: { capDays, closedWeekdays, ...closed(from, to), hours: { weekdays, from: "11:00", to: "15:30" } },
    };
    const { plan, reasons } = decide({ ...given, now });
    expect(CAMPAIGNS.filter((campaign) => !reasons[campaign])).toEqual(plan ? [plan.campaign] : []);
    if (!plan) return;
    planned.add(plan.campaign);

    const [date, time] = wallClock(plan.at).split(" ");
    const weekday = WEEKDAYS[weekdayOf(parseDay(date))];
    expect(on).toContain(plan.campaign);
    expect(plan.at).toBeGreaterThanOrEqual(Math.max(now, textedAt + capDays * MS_PER_DAY));
    expect([time >= "11:00", plan.at < plan.until, wallClock(plan.until)]).toEqual([true, true, `${date} 15:30`]);
    expect(weekdays).toContain(weekday);
    expect(closedWeekdays).not.toContain(weekday);
    expect(date < from || date > to).toBe(true);
    expect(decide({ ...given, now: plan.at }).plan?.at).toBe(plan.at);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(planned).toEqual(new Set(CAMPAIGNS));
});
