import type { Reading } from "../../files/reader/read-sales.js";
import { type RejectedRow, Tally } from "../../files/reader/sale.js";
import { formatDay } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import type { Store } from "../../stores/store.js";
import { type Member, Roster } from "./match-customers.js";
import { matchToStore, type Overlap } from "./match-sales.js";
import { type ImportSource, readHistory } from "./read-history.js";
import type { Summary } from "./records.js";

/** How the caller follows long work, and stops it. */
export interface Watcher {
  progress?(share: number): void;
  signal?: AbortSignal;
}

export interface Batch extends Overlap {
  changed: Member[];
  rejected: RejectedRow[];
}

/**
 * Goes through a file against what the store has. A preview and an import differ only in `take`, which returns how
 * many visits a batch adds.
 */
export async function walkFile(
  app: App,
  store: Store,
  source: ImportSource,
  watcher: Watcher,
  take: (batch: Batch) => Promise<number>,
): Promise<Summary> {
  const tally = new Tally();
  const roster = new Roster(store, tally);
  let reading: Reading = { layout: null, header: [], columns: {} };
  let [sales, imported, firstDay, lastDay] = [0, 0, Infinity, -Infinity];
  let taking = Promise.resolve();
  try {
    for await (const batch of readHistory(store, source, app.clock.now(), tally)) {
      // The database has worked on the last batch while this one was read.
      await taking;
      watcher.signal?.throwIfAborted();
      const { matches, changed } = await roster.match(app.db, batch.visits);
      const overlap = await matchToStore(app.db, matches);
      taking = take({ ...overlap, changed, rejected: tally.takeRejected() }).then((added) => {
        imported += added;
        watcher.progress?.(batch.share);
      });
      // A failure is taken up at the next await; this keeps it from counting as unhandled until then.
      taking.catch(() => {});
      reading = batch.reading;
      sales += matches.length;
      for (const { visit } of matches) {
        firstDay = Math.min(firstDay, visit.day);
        lastDay = Math.max(lastDay, visit.day);
      }
    }
  } finally {
    await taking;
  }
  const howMany = (test: (member: Member) => boolean): number => roster.members.filter(test).length;
  const optedOut = await roster.countOptedOut(app.db);
  return {
    imported,
    duplicates: sales - imported,
    rejected: tally.rejected,
    leftOut: tally.leftOut,
    customers: roster.members.length,
    newCustomers: howMany(({ isKnown }) => !isKnown),
    withoutPhone: howMany(({ phone }) => phone === null),
    givenPhone: howMany(({ gainsPhone }) => gainsPhone),
    consenting: howMany(({ consent, phone }) => consent === true && phone !== null) - optedOut,
    optedOut,
    firstDay: sales > 0 ? formatDay(firstDay) : null,
    lastDay: sales > 0 ? formatDay(lastDay) : null,
    ...reading,
    firstRejected: tally.firstRejected.toSorted((a, b) => a.line - b.line),
    warnings: tally.warnings(),
  };
}
