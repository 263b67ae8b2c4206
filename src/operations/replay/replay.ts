import { grantConsent } from "../../customers/consent/ledger.js";
import { historyChanged } from "../../forecast/stale-marks.js";
import { type Day, formatDay } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import type { ManualClock } from "../../platform/clock.js";
import { Refusal } from "../../platform/errors.js";
import { startOfVisitDay } from "../../platform/local-time.js";
import { createStore, type NewStore } from "../../stores/create-store.js";
import { changeStore, getStore, type Store } from "../../stores/store.js";
import { recordVisit } from "../../visits/record-visit.js";
import { nextDueTime } from "../due-work.js";
import { type ReplayReport, reportReplay } from "./report.js";

export interface LoggedVisit {
  customer: string;
  at: number;
  day: Day;
  amount: number | null;
}

interface ReplayOptions {
  store: NewStore;
  /** Earlier visits are loaded as history. */
  from?: Day;
  onProgress(share: number): void;
}

/** An empty scratch app, its clock, and the means to move that clock with the workers running. */
interface Stage {
  app: App;
  clock: ManualClock;
  runTo(time: number): Promise<void>;
}

const PAGE = 2000;

/** Stands where a phone number would. With no calling code it has no zones of its own, and could never be texted. */
const placeholderPhone = (customer: string): string => `#${customer}`;

async function enrol({ app, clock }: Stage, store: Store, customers: string[]): Promise<void> {
  const at = clock.now();
  for (let start = 0; start < customers.length; start += PAGE) {
    const enrolled = await app.db.customer.createManyAndReturn({
      data: customers
        .slice(start, start + PAGE)
        .map((code) => ({ storeId: store.id, code, phone: placeholderPhone(code), createdAt: new Date(at) })),
      select: { id: true, phone: true },
    });
    await grantConsent(
      app.db,
      enrolled.map(({ id, phone }) => ({ store, customerId: id, phone: phone ?? "", at, source: "replay" })),
      at,
    );
  }
}

/** Posts the visits from `start` that came before `until`, and returns where it stopped. */
async function post(
  { app }: Stage,
  store: Store,
  visits: LoggedVisit[],
  start: number,
  until: number,
): Promise<number> {
  let next = start;
  let posting: Promise<unknown>[] = [];
  for (; next < visits.length && visits[next].at < until; next++) {
    const { customer, ...visit } = visits[next];
    const asPosted = {
      key: String(next),
      phone: placeholderPhone(customer),
      code: null,
      name: null,
      given: "time" as const,
      stamps: 1,
      smsConsent: false,
      consentTerms: null,
    };
    posting.push(recordVisit(app, { ...visit, ...asPosted, store, fingerprint: 0, tabletId: null }));
    if (posting.length < PAGE) continue;
    await Promise.all(posting);
    posting = [];
  }
  await Promise.all(posting);
  return next;
}

function groupDays(visits: LoggedVisit[]): Map<string, Day[]> {
  const daysByCustomer = new Map<string, Day[]>();
  for (const { customer, day } of visits) {
    const days = daysByCustomer.get(customer) ?? [];
    if (days.at(-1) !== day) days.push(day);
    daysByCustomer.set(customer, days);
  }
  return daysByCustomer;
}

/** Runs a log through the real database, queues and workers, as if a tablet had posted each visit at its time. */
export async function replay(stage: Stage, log: LoggedVisit[], options: ReplayOptions): Promise<ReplayReport> {
  const { app, clock, runTo } = stage;
  const visits = log.toSorted((a, b) => a.at - b.at);
  if (visits.length === 0) throw new Refusal("The file has no visits to replay.");
  const firstDay = Math.max(options.from ?? -Infinity, visits[0].day);
  const lastDay = visits[visits.length - 1].day;
  if (firstDay > lastDay) throw new Refusal(`--from is after the last visit, which was on ${formatDay(lastDay)}.`);

  const [start, end] = [firstDay, lastDay + 1].map((day) => startOfVisitDay(day, options.store.zone));
  clock.set(start - 1);
  const store = await getStore(app, (await createStore(app, options.store, { salt: "replay" })).id);
  // Nobody reads the weekly digests of a replay, which ends with one of its own.
  await changeStore(app, store.id, { digestDueAt: new Date(end + 1) });
  const daysByCustomer = groupDays(visits);
  await enrol(stage, store, [...daysByCustomer.keys()]);
  let posted = await post(stage, store, visits, 0, start);
  if (posted > 0) await changeStore(app, store.id, historyChanged(store, clock.now()));

  while (posted < visits.length) {
    await runTo(visits[posted].at);
    // Nothing happens between visits until work next falls due, so they can share a commit.
    posted = await post(stage, store, visits, posted, (await nextDueTime(app.db, clock.now())) ?? end);
    options.onProgress((clock.now() - start) / (end - start));
  }
  await runTo(end);
  options.onProgress(1);
  return reportReplay(app, await getStore(app, store.id), daysByCustomer, firstDay, lastDay);
}
