import { hash } from "node:crypto";
import { loadHistories } from "../forecast/histories.js";
import { runModel } from "../forecast/model-thread.js";
import { LEAST_DAYS } from "../model/backtest/cut-offs.js";
import type { CutoffTrade } from "../model/backtest/timing.js";
import { DEFAULT_CUTOFF_DAYS } from "../model/customer-forecast.js";
import type { App } from "../platform/app.js";
import type { Store } from "../stores/store.js";
import { askForSummary, findSummary, saveSummary } from "./summaries.js";

export const TRADE_OFF = "trade-off";

export interface TradeOff {
  /** While it is working, ask again. It is too short with less than eight weeks of visits. */
  status: "working" | "ready" | "too-short";
  /** The cutoff in use. */
  cutoffDays: number;
  rows: CutoffTrade[];
}

/** A backtest is worth running again only once the store has been refitted. */
const basisOf = ({ row }: Store): string => hash("sha256", JSON.stringify([row.fittedDay, row.model]));

/** What each cutoff would have reached and hit in the store's own past. A worker runs the backtest when asked. */
export async function requestTradeOff(app: App, store: Store): Promise<TradeOff> {
  const kept = await findSummary(app.db, store.id, TRADE_OFF);
  const isCurrent = kept?.basis === basisOf(store);
  if (!isCurrent) await askForSummary(app, store.id, TRADE_OFF);
  const rows = (kept?.content ?? []) as unknown as CutoffTrade[];
  const { cutoffDays, model } = store.settings;
  const withoutRows = isCurrent ? "too-short" : "working";
  return {
    status: rows.length > 0 ? "ready" : withoutRows,
    cutoffDays: cutoffDays ?? DEFAULT_CUTOFF_DAYS[model],
    rows,
  };
}

export async function makeTradeOff(app: App, store: Store): Promise<void> {
  const { customers } = await loadHistories(app.db, store.id);
  const histories = customers.map(({ days }) => days);
  const first = histories.reduce((earliest, days) => Math.min(earliest, days[0]), Infinity);
  const options = { ...store.presetOptions, histories, calendar: store.calendar };
  const isLongEnough = histories.some((days) => days[days.length - 1] + 1 - first >= LEAST_DAYS);
  const content = isLongEnough ? (await runModel("backtest", options)).tradeOff.map((row) => ({ ...row })) : [];
  const madeAt = new Date(app.clock.now());
  await saveSummary(app.db, {
    storeId: store.id,
    name: TRADE_OFF,
    content,
    basis: basisOf(store),
    madeAt,
    dueAt: null,
  });
}
