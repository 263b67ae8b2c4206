import { z } from "zod";
import { labelOf } from "../customers/label.js";
import { CHURN_STATES } from "../model/churn-rule.js";
import { type Day, formatDay } from "../model/day.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";

const WEEK = 7;
const MOST_AT_RISK = 10;

const state = z.enum(CHURN_STATES);

export const digestSchema = z.object({
  store: z.string(),
  from: z.iso.date(),
  to: z.iso.date(),
  currency: z.string().nullable().describe("Null if the store has no amounts; values then count visits"),
  atRisk: z.array(
    z.object({
      customerId: z.int(),
      label: z.string(),
      valueAtStake: z.number(),
      daysAway: z.int(),
      cycleDays: z.number(),
    }),
  ),
  states: z.partialRecord(state, z.int()),
  changes: z.array(z.object({ from: state.nullable(), to: state, count: z.int() })),
});

export type Digest = z.output<typeof digestSchema>;

/** The week before `today`: who is at risk, and what changed. */
export async function buildDigest(db: Db, store: Store, today: Day): Promise<Digest> {
  const storeId = store.id;
  const atRisk = await db.forecast.findMany({
    where: { storeId, state: "dormant", visitDays: { gt: 1 } },
    orderBy: [{ valueAtStake: "desc" }, { customerId: "asc" }],
    take: MOST_AT_RISK,
    include: { customer: true },
  });
  const states = await db.forecast.groupBy({
    by: "state",
    where: { storeId },
    _count: true,
    orderBy: { state: "asc" },
  });
  const changes = await db.transition.groupBy({
    by: ["from", "to"],
    where: { storeId, day: { gte: today - WEEK, lt: today } },
    _count: true,
    orderBy: [{ to: "asc" }, { from: "asc" }],
  });
  return {
    store: store.name,
    from: formatDay(today - WEEK),
    to: formatDay(today - 1),
    currency: store.typicalSpend === null ? null : store.settings.currency,
    atRisk: atRisk.map(({ customer, valueAtStake, lastVisitDay, cycleDays }) => ({
      customerId: customer.id,
      label: labelOf(customer),
      valueAtStake,
      daysAway: today - lastVisitDay,
      cycleDays,
    })),
    states: Object.fromEntries(states.map((row) => [row.state, row._count])),
    changes: changes.map(({ from, to, _count }) => ({ from, to, count: _count })),
  };
}
