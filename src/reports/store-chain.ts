import { z } from "zod";
import { customerPages } from "../customers/paging.js";
import { loadHistories } from "../forecast/histories.js";
import { type Move, movesByMonthlyRule } from "../model/chain/moves.js";
import { type ChurnReport, type ChurnReportOptions, churnReport } from "../model/chain/report.js";
import { CHURN_STATES, type ChurnRule } from "../model/churn-rule.js";
import type { App } from "../platform/app.js";
import { type Db, selectRows, sql } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { dataThrough, judgedOn } from "../visits/coverage.js";
import { getOrMakeSummary, type SummaryKind } from "./summaries.js";

function movesAmong(db: Db, ids: number[]): Promise<Move[]> {
  return selectRows(
    db,
    z.object({ month: z.string(), from: z.enum(CHURN_STATES).nullable(), to: z.enum(CHURN_STATES), count: z.int() }),
    sql`
    SELECT to_char(month, 'YYYY-MM') AS month, "from", "to", count FROM (
      SELECT month, "from", "to", count(*) FROM unnest(${ids}::int[]) wanted(id), LATERAL (
        SELECT month, lag("to") OVER (ORDER BY month) AS "from", "to" FROM (
          SELECT DISTINCT ON (month) date_trunc('month', timestamp 'epoch' + day * interval '1 day') AS month, "to"
          FROM "Transition" WHERE "customerId" = wanted.id ORDER BY month, day DESC, id DESC
        ) "monthEnds"
      ) moves GROUP BY 1, 2, 3
    ) counted`,
  );
}

async function loadStoredMoves(db: Db, store: Store): Promise<Move[]> {
  const moves = new Map<string, Move>();
  for await (const ids of customerPages(db, store.id)) {
    for (const move of await movesAmong(db, ids)) {
      const key = `${move.month} ${move.from} ${move.to}`;
      moves.set(key, { ...move, count: move.count + (moves.get(key)?.count ?? 0) });
    }
  }
  return [...moves.values()];
}

const byMonthlyRule = (name: string, churn: boolean): SummaryKind<Move[]> => ({
  name,
  make: async (db, store, now) =>
    movesByMonthlyRule((await loadHistories(db, store.id)).customers, judgedOn(store, store.dayAt(now)), churn),
});

export const MOVES: Record<ChurnRule, SummaryKind<Move[]>> = {
  personal: { name: "moves", make: loadStoredMoves },
  monthly: byMonthlyRule("monthly moves", true),
  "monthly-without-churn": byMonthlyRule("monthly moves without churn", false),
};

/** The Markov chain of a store's customers: from the stored transitions, or by a monthly rule from the visits. */
export async function storeChain(
  app: App,
  store: Store,
  options: Omit<ChurnReportOptions, "asOf"> = {},
): Promise<ChurnReport & { dataThrough: string | null }> {
  const moves = await getOrMakeSummary(app, store, MOVES[options.rule ?? "personal"]);
  const now = app.clock.now();
  const report = churnReport(moves, { ...options, asOf: judgedOn(store, store.dayAt(now)) });
  return { ...report, dataThrough: dataThrough(store, now) };
}
