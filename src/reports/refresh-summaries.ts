import { countCustomers } from "../customers/paging.js";
import { startDay } from "../forecast/refit.js";
import type { App } from "../platform/app.js";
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

/** Starts a store's day. If its history has changed wholesale, a large one's pages would each wait for a first pass. */
export async function startDayAndAskForSummaries(app: App, storeId: string): Promise<void> {
  const { db } = app;
  if (
    (await getStore(app, storeId)).row.rebuildWanted &&
    (await countCustomers(db, storeId, BACKGROUND_FROM)) >= BACKGROUND_FROM
  ) {
    for (const { name } of USUAL_KINDS) await markSummaryDue(db, storeId, name, app.clock.now());
  }
  await startDay(app, storeId);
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
