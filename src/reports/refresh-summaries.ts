import { countCustomers } from "../customers/paging.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { getStore } from "../stores/store.js";
import { CONSENTING_SAMPLE } from "./campaign-preview.js";
import { CENSUS } from "./census.js";
import { LAST_SEVEN_DAYS } from "./digest/week.js";
import { RESULTS } from "./results.js";
import { MOVES } from "./store-chain.js";
import { BACKGROUND_FROM, makeSummary, markSummaryDue, type SummaryKind } from "./summaries.js";
import { makeTradeOff, TRADE_OFF } from "./trade-off.js";

/** Those that the pages open with. */
const USUAL_KINDS: SummaryKind<unknown>[] = [CENSUS, RESULTS, LAST_SEVEN_DAYS, CONSENTING_SAMPLE, MOVES.personal];
const KINDS = [...USUAL_KINDS, MOVES.monthly, MOVES["monthly-without-churn"]];

/** For when a store's history changes wholesale: a large one's pages would otherwise each wait for a first pass. */
export async function prepareSummaries(tx: Db, storeId: string, now: number): Promise<void> {
  if ((await countCustomers(tx, storeId, BACKGROUND_FROM)) < BACKGROUND_FROM) return;
  for (const { name } of USUAL_KINDS) await markSummaryDue(tx, storeId, name, now);
}

/** Makes the store's summaries that are due. One that fails is dropped, and made anew when a page next asks. */
export async function refreshSummaries(app: App, storeId: string): Promise<void> {
  const due = { storeId, dueAt: { lte: new Date(app.clock.now()) } };
  for (const { name } of await app.db.summary.findMany({ where: due, select: { name: true } })) {
    const store = await getStore(app, storeId);
    const kind = KINDS.find((known) => known.name === name);
    try {
      if (kind) await makeSummary(app, store, kind);
      else if (name === TRADE_OFF) await makeTradeOff(app, store);
    } finally {
      await app.db.summary.deleteMany({ where: { ...due, name } });
    }
  }
}
