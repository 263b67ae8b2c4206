import { createForecaster, fitStore, liftReport, simulateShop } from "../../src/model/index.js";
import { hasWaited } from "../../src/model/lift/report.js";
import { countThrough } from "../../src/model/open-days.js";
import { createRandom } from "../../src/model/random.js";

// A year of history, then a year of texts to 90% of the eligible customers. Days count from the first of texts.
const YEAR = 364;
const MARGIN = 0.6;
const SEGMENT_COST = 5;
const CAP_DAYS = 14;
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** The first day, from `today`, on which they are eligible and about due, with the forecast as it stood then. */
function firstText(days, forecaster, today) {
  for (let seen = Math.max(2, countThrough(days, today - 1)); seen <= days.length; seen++) {
    const forecast = forecaster.customer(days.slice(0, seen));
    const day = Math.max(today, forecast.lastVisit + Math.max(3, Math.round(forecast.cycle.days) - 2));
    const isDue = day <= Math.min(days[seen] ?? YEAR, forecast.lastVisit + forecast.window.high);
    if (isDue && forecast.isEligible()) return { day, seen, forecast };
  }
  return null;
}

/** Customers of one trade who get a first text, with the visits they would make without any. */
export function textedCustomers(trade, customers, seed) {
  const shop = simulateShop({ trade, customers, days: 2 * YEAR + 28, start: -YEAR, seed });
  const forecaster = createForecaster(fitStore({ histories: shop.customers.map(({ days }) => days), asOf: 0 }));
  return shop.customers.flatMap(({ days, amounts }) => {
    const text = days.at(-1) > -YEAR / 2 && firstText(days, forecaster, 0);
    if (!text) return [];
    const { day, seen, forecast } = text;
    const before = amounts.slice(countThrough(days, day - 91), seen);
    const known = {
      expectedVisits: forecast.expectedVisits(day, 90),
      cycleDays: forecast.cycle.days,
      visitsBefore: before.length,
      spendBefore: total(before),
    };
    const visits = days.slice(seen).map((visit, index) => ({ day: visit, amount: amounts[seen + index] }));
    return { firstText: day, eligibleAtStart: forecast.lastVisit < 0, known, visits };
  });
}

/** What texts do to a customer's visits. Only those marked `extra` are a true gain. */
const EFFECTS = {
  none: ({ visits }) => visits,
  more: ({ visits }, random) => withExtra(visits, 0.15, random),
  // The same, but only for those who come less than fortnightly, and doubled.
  uneven: ({ visits, known }, random) => withExtra(visits, known.cycleDays > 14 ? 0.3 : 0, random),
  // Every text that the cap permits has an even chance of moving a visit of the next two weeks to its own day.
  earlier({ visits, known, firstText }, random) {
    let text = firstText;
    return visits.map((visit) => {
      if (visit.day < text) return visit;
      const day = visit.day - text <= 14 && random.uniform() < 0.5 ? text : visit.day;
      text = Math.max(text + CAP_DAYS, visit.day + Math.max(3, Math.round(known.cycleDays) - 2));
      return { ...visit, day };
    });
  },
};

function withExtra(visits, chance, random) {
  return visits.flatMap((visit) => (random.uniform() < chance ? [visit, { ...visit, extra: true }] : [visit]));
}

/** One shop drawn from the pool, with its report and the truth at the end of each week. */
export function weeklyLooks(pool, size, effect, seed, weeks = 52) {
  const random = createRandom(seed);
  const members = Array.from({ length: size }, () => {
    const customer = pool[Math.floor(random.uniform() * pool.length)];
    const heldOut = random.uniform() < 0.1;
    const visits = heldOut ? customer.visits : EFFECTS[effect](customer, random);
    const row = { heldOut, days: 0, visits: 0, spend: 0, cost: 0, ...customer.known };
    return { firstText: customer.firstText, visits, row, extraVisits: 0, extraSpend: 0 };
  });
  return Array.from({ length: weeks }, (_, week) => {
    const today = 7 * (week + 1);
    const begun = members.filter(({ firstText }) => firstText < today);
    for (const member of begun) advance(member, today);
    const report = liftReport(
      begun.map(({ row }) => row),
      { margin: MARGIN, holdoutShare: 0.1 },
    );
    const counted = begun.filter(({ row }) => hasWaited(row));
    const extraVisits = total(counted.map((member) => member.extraVisits));
    const profit = MARGIN * total(counted.map((member) => member.extraSpend)) - report.cost;
    return { report, truth: { extraVisits, profit } };
  });
}

function advance(member, today) {
  const { row, visits } = member;
  row.days = today - member.firstText;
  for (; visits[row.visits]?.day < today; row.visits++) {
    const { amount, extra } = visits[row.visits];
    row.spend += amount;
    if (extra) member.extraVisits++;
    if (extra) member.extraSpend += amount;
  }
  if (!row.heldOut) row.cost = SEGMENT_COST * Math.min(row.visits + 1, Math.ceil(row.days / CAP_DAYS));
}

/** Whether the interval held the truth at every look that gave one. */
export function alwaysCovered(looks, figure) {
  return looks.every(
    ({ report, truth }) => !(truth[figure] < report[figure]?.low || truth[figure] > report[figure]?.high),
  );
}

export function everTold(looks, ...verdicts) {
  return looks.some(({ report }) => verdicts.includes(report.visitsVerdict) || verdicts.includes(report.profitVerdict));
}
