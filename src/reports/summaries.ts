import { countCustomers } from "../customers/paging.js";
import type { Prisma, Summary } from "../generated/prisma/client.js";
import { type App, perApp } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import type { Db } from "../platform/database/sql.js";
import { startOfVisitDay } from "../platform/local-time.js";
import type { JobKind } from "../platform/queues.js";
import type { Store } from "../stores/store.js";

/** Figures that take a pass over all of a store's customers. They must be plain JSON, with no name or number in it. */
export interface SummaryKind<Content> {
  name: string;
  make(db: Db, store: Store, now: number): Promise<Content>;
}

/** With fewer customers than this a summary is made for each request, and is never behind. */
const KEPT_FROM = 500;
/** From this many a request does not wait for a new summary: it gets the last one, and a worker makes the next. */
export const BACKGROUND_FROM = 5000;
const FRESH_FOR = MINUTE;

export const SUMMARIES: JobKind = { queue: "upkeep", name: "summary" };

const underWay = perApp(() => new Map<string, Promise<unknown>>());

const basisOf = (store: Store, now: number): string => `${store.row.revision} ${store.dayAt(now)}`;

/** Whether the workers are still going through a history that was imported. */
export async function isLearning(db: Db, storeId: string): Promise<boolean> {
  return (
    (await db.store.count({ where: { id: storeId, OR: [{ rebuildWanted: true }, { refreshRebuild: true }] } })) > 0
  );
}

export function findSummary(db: Db, storeId: string, name: string): Promise<Summary | null> {
  return db.summary.findUnique({ where: { storeId_name: { storeId, name } } });
}

export async function saveSummary(db: Db, row: Prisma.SummaryCreateManyInput): Promise<void> {
  const { storeId, name } = row;
  await db.summary.upsert({
    where: { storeId_name: { storeId, name } },
    create: row,
    update: row,
    select: { name: true },
  });
}

/** A tick has it made once the store's forecasts are up to date. */
export async function markSummaryDue(db: Db, storeId: string, name: string, now: number): Promise<void> {
  const dueAt = new Date(now);
  await db.summary.upsert({
    where: { storeId_name: { storeId, name } },
    create: { storeId, name, madeAt: dueAt, dueAt },
    update: { dueAt },
    select: { name: true },
  });
}

export async function askForSummary(app: App, storeId: string, name: string): Promise<void> {
  await markSummaryDue(app.db, storeId, name, app.clock.now());
  await app.queues
    .addForStores(SUMMARIES, [storeId])
    .catch((err: unknown) => app.log.warn({ err }, "could not wake a worker; the next tick will"));
}

/**
 * A large store's summary is made again each morning, so that the day's first page does not wait for it. One made
 * from half-learnt history is made again when the learning ends.
 */
export async function makeSummary<Content>(app: App, store: Store, kind: SummaryKind<Content>): Promise<Content> {
  const { db } = app;
  const now = app.clock.now();
  const size = await countCustomers(db, store.id, BACKGROUND_FROM);
  if (size < KEPT_FROM) return kind.make(db, store, now);
  const isPartial = await isLearning(db, store.id);
  const next = isPartial ? now + FRESH_FOR : startOfVisitDay(store.dayAt(now) + 1, store.zone);
  const content = await kind.make(db, store, now);
  await saveSummary(db, {
    storeId: store.id,
    name: kind.name,
    content: content as Prisma.InputJsonValue,
    basis: isPartial ? "" : basisOf(store, now),
    madeAt: new Date(now),
    dueAt: size < BACKGROUND_FROM ? null : new Date(next),
  });
  return content;
}

/** The kept summary if it will do, or else a new one. */
export async function getOrMakeSummary<Content>(app: App, store: Store, kind: SummaryKind<Content>): Promise<Content> {
  const now = app.clock.now();
  const kept = await findSummary(app.db, store.id, kind.name);
  if (kept?.content && store.dayAt(kept.madeAt.getTime()) === store.dayAt(now)) {
    const isFresh = kept.basis === basisOf(store, now) && Math.abs(now - kept.madeAt.getTime()) < FRESH_FOR;
    const isLarge = kept.dueAt !== null;
    if (!isFresh && isLarge) await askForSummary(app, store.id, kind.name);
    if (isFresh || isLarge) return kept.content as Content;
  }
  const key = `${store.id} ${store.row.revision} ${kind.name}`;
  const making = underWay(app).get(key) ?? makeSummary(app, store, kind).finally(() => underWay(app).delete(key));
  underWay(app).set(key, making);
  return making as Promise<Content>;
}
