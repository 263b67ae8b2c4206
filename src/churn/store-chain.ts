import { loadHistories } from "../forecast/histories.js";
import {
  type ChurnReport,
  type ChurnReportOptions,
  churnReport,
  type Move,
  movesByMonthlyRule,
} from "../model/chain/index.js";
import { type Db, selectRows, sql } from "../platform/database/sql.js";

function loadMoves(db: Db, storeId: string): Promise<Move[]> {
  return selectRows(
    db,
    sql`
    SELECT to_char(month, 'YYYY-MM') AS month, "from", "to", count(*) AS count FROM (
      SELECT month, lag("to") OVER (PARTITION BY "customerId" ORDER BY month) AS "from", "to" FROM (
        SELECT DISTINCT ON ("customerId", month) "customerId", date_trunc('month', timestamp 'epoch' + day * interval '1 day') AS month, "to"
        FROM "Transition" WHERE "storeId" = ${storeId}::uuid ORDER BY "customerId", month, day DESC, id DESC
      ) "monthEnds"
    ) moves GROUP BY 1, 2, 3`,
  );
}

/** The Markov chain of a store's customers: from the stored transitions, or by a monthly rule from the visits. */
export async function storeChain(db: Db, storeId: string, options: ChurnReportOptions): Promise<ChurnReport> {
  const { rule = "personal", asOf } = options;
  if (rule === "personal") return churnReport(await loadMoves(db, storeId), options);
  const { customers } = await loadHistories(db, storeId);
  return churnReport(movesByMonthlyRule(customers, asOf, rule === "monthly"), options);
}
