import type { ChurnState } from "../../model/churn-rule.js";
import { type Day, formatDay } from "../../model/day.js";
import { DAYS_AIMED_AT } from "../../model/text-day.js";
import type { App } from "../../platform/app.js";
import { formatInstant } from "../../platform/local-time.js";
import { currentDigest } from "../../reports/digest/build.js";
import type { Digest } from "../../reports/digest/schema.js";
import type { Store } from "../../stores/store.js";

/** Whom the `return` texts reached and how well they were timed. The log knew no texts, so none of it is an effect. */
export interface Aim {
  repeatCustomers: number;
  reached: number;
  /** Texts with four days of the log left, and the share that a visit followed in those days. */
  scoredTexts: number;
  hitRate: number | null;
  /** The same share if everyone seen in the last 90 days were texted on any day. */
  blanketHitRate: number | null;
}

const RECENT_DAYS = 90;

function blanketHitRate(histories: Iterable<Day[]>, firstDay: Day, lastScoredDay: Day): number | null {
  let texts = 0;
  let hits = 0;
  for (const days of histories) {
    for (const [index, visit] of days.entries()) {
      const next = days[index + 1] ?? Infinity;
      const first = Math.max(visit + 1, firstDay);
      const last = Math.min(visit + RECENT_DAYS, next, lastScoredDay);
      texts += Math.max(0, last - first + 1);
      hits += Math.max(0, last - Math.max(first, next - DAYS_AIMED_AT + 1) + 1);
    }
  }
  return texts > 0 ? hits / texts : null;
}

export function measureAim(
  daysByCustomer: ReadonlyMap<string, Day[]>,
  texts: readonly { customer: string; day: Day }[],
  firstDay: Day,
  lastDay: Day,
): Aim {
  const lastScoredDay = lastDay - DAYS_AIMED_AT + 1;
  const scored = texts.filter(({ day }) => day <= lastScoredDay);
  const hits = scored.filter(({ customer, day }) =>
    daysByCustomer.get(customer)?.some((visit) => visit >= day && visit < day + DAYS_AIMED_AT),
  );
  return {
    repeatCustomers: [...daysByCustomer.values()].filter((days) => days.length > 1).length,
    reached: new Set(texts.map(({ customer }) => customer)).size,
    scoredTexts: scored.length,
    hitRate: scored.length > 0 ? hits.length / scored.length : null,
    blanketHitRate: blanketHitRate(daysByCustomer.values(), firstDay, lastScoredDay),
  };
}

export interface ReplayReport {
  from: string;
  to: string;
  customers: number;
  texts: { customer: string; campaign: string; sentAt: string; body: string }[];
  /** Texts that were due to customers in the holdout. */
  heldOut: number;
  transitions: { customer: string; day: string; from: ChurnState | null; to: ChurnState }[];
  aim: Aim & { note: string };
  digest: Digest;
}

const AIM_NOTE =
  "This shows who is texted and when, not cause: nobody in the log was texted, so each of these visits came anyway.";

export async function reportReplay(
  app: App,
  store: Store,
  daysByCustomer: ReadonlyMap<string, Day[]>,
  firstDay: Day,
  lastDay: Day,
): Promise<ReplayReport> {
  const { db } = app;
  const customers = await db.customer.findMany({ select: { id: true, code: true } });
  const keys = new Map<number | null, string>(customers.map(({ id, code }) => [id, code ?? ""]));
  const messages = await db.message.findMany({
    where: { marketing: true, status: "preview" },
    orderBy: [{ at: "asc" }, { customerId: "asc" }],
  });
  const texts = messages.map(({ customerId, kind, at, body }) => ({
    customer: keys.get(customerId) ?? "",
    campaign: kind,
    at: at.getTime(),
    body,
  }));
  const timed = texts
    .filter(({ campaign }) => campaign === "return")
    .map(({ customer, at }) => ({ customer, day: store.dayAt(at) }));
  const transitions = await db.transition.findMany({
    where: { day: { gte: firstDay, lte: lastDay } },
    orderBy: [{ day: "asc" }, { customerId: "asc" }, { id: "asc" }],
  });
  return {
    from: formatDay(firstDay),
    to: formatDay(lastDay),
    customers: customers.length,
    texts: texts.map(({ customer, campaign, at, body }) => ({
      customer,
      campaign,
      sentAt: formatInstant(at, store.zone),
      body,
    })),
    heldOut: await db.message.count({ where: { status: "held_out" } }),
    transitions: transitions.map(({ customerId, day, from, to }) => ({
      customer: keys.get(customerId) ?? "",
      day: formatDay(day),
      from,
      to,
    })),
    aim: { ...measureAim(daysByCustomer, timed, firstDay, lastDay), note: AIM_NOTE },
    digest: await currentDigest(app, store, "en"),
  };
}
