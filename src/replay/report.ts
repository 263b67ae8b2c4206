import type { ChurnState } from "../model/churn-rule.js";
import { type Day, formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import { formatInstant } from "../platform/local-time.js";
import { currentDigest } from "../reports/digest/build.js";
import type { Digest } from "../reports/digest/schema.js";
import type { Store } from "../stores/store.js";
import { type Aim, measureAim } from "./aim.js";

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
