import { setImmediate as letOthersRun } from "node:timers/promises";
import { assess } from "../customers/assess.js";
import { type CustomerFacts, loadStaleFacts } from "../customers/facts.js";
import type { App } from "../platform/app.js";
import { retryingRaces } from "../platform/database/sql.js";
import { wakeRecompute } from "../stores/stale-customers.js";
import { storeAt } from "../stores/store.js";
import { type ForecastRow, forecastRow } from "./forecast-row.js";
import { dropForecasts, saveForecasts } from "./save-forecasts.js";

/** A few milliseconds of work, after which tablets get their turn. */
const IN_A_ROW = 25;

/** On the embedded database a visit's commit waits for the statement under way, so each is kept short. */
const IN_A_STATEMENT = 64;

async function recomputeSome(app: App, ids: readonly number[]): Promise<void> {
  const outrun = await retryingRaces(async () => {
    const stale = await loadStaleFacts(app.db, ids);
    const now = app.clock.now();
    const rows: ForecastRow[] = [];
    const visitless: CustomerFacts[] = [];
    for (const [index, facts] of stale.entries()) {
      if (index % IN_A_ROW === IN_A_ROW - 1) await letOthersRun();
      const assessment = assess(await storeAt(app, facts.storeId, facts.storeRevision), facts, now);
      if (assessment) rows.push(forecastRow(assessment));
      else visitless.push(facts);
    }
    if (visitless.length > 0) await dropForecasts(app.db, visitless);
    const saved = new Set(rows.length > 0 ? await saveForecasts(app.db, rows, stale) : []);
    return rows.map(({ customerId }) => customerId).filter((id) => !saved.has(id));
  });
  wakeRecompute(app, outrun);
}

/**
 * Brings the stale among these customers up to date: forecast, churn state and next planned text.
 * Nothing is locked while it computes, so tablets are never kept waiting; the write checks that it is not outdated.
 */
export async function recompute(app: App, ids: readonly number[]): Promise<void> {
  const size = Math.ceil(ids.length / Math.ceil(ids.length / IN_A_STATEMENT));
  for (let start = 0; start < ids.length; start += size) await recomputeSome(app, ids.slice(start, start + size));
}
