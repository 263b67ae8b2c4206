import { CONSENTING_SAMPLE } from "../campaigns/preview.js";
import { makeSummary, type SummaryKind } from "../customers/summary.js";
import type { App } from "../platform/app.js";
import { getStore } from "../stores/store.js";
import { CENSUS } from "./census.js";
import { LAST_SEVEN_DAYS } from "./digest/week.js";
import { RESULTS } from "./results.js";
import { MOVES } from "./store-chain.js";
import { makeTradeOff, TRADE_OFF } from "./trade-off.js";

const KINDS: SummaryKind<unknown>[] = [CENSUS, RESULTS, LAST_SEVEN_DAYS, CONSENTING_SAMPLE, ...Object.values(MOVES)];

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
