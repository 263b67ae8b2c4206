import type { Day } from "../model/day.js";
import { type Db, epochMs, records, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { markStale } from "../stores/stale-customers.js";
import type { Visit } from "./visit.js";

export interface StoredVisit {
  isNew: boolean;
  customerId: number;
  at: number;
  day: Day;
  fingerprint: number | null;
  /** On the customer's card after this commit. */
  stamps: number;
  rewardsRedeemed: number;
}

const COLUMNS = `n int, "storeId" uuid, key text, phone text, at timestamp, day int, amount int, stamps int,
  fingerprint int, "tabletId" uuid`;

/**
 * Stores the visits whose keys are new, stamps the cards and marks the customers stale, all in one statement.
 * Answers for each visit in order, with the stored one where the key was taken. Keys must be distinct.
 */
export function insertVisits(db: Db, visits: readonly Visit[], now: number): Promise<StoredVisit[]> {
  const rows = visits.map(({ store, key, phone, at, day, amount, stamps, fingerprint, tabletId }, n) => {
    return { n, storeId: store.id, key, phone, at: timestamp(at), day, amount, stamps, fingerprint, tabletId };
  });
  // LIMIT keeps the planner to one index probe for each visit, whatever it believes of the tables' sizes.
  const steps = sql`
    WITH posted AS (
      SELECT r.*, old."customerId" AS "oldCustomer", old.at AS "oldAt", old.day AS "oldDay", old.fingerprint AS "oldPrint"
      FROM ${records(rows, COLUMNS)}
      LEFT JOIN LATERAL (SELECT * FROM "Visit" WHERE "storeId" = r."storeId" AND key = r.key LIMIT 1) old ON true
    ), stamped AS (
      INSERT INTO "Customer" AS c (id, "storeId", phone, stamps, "createdAt")
      SELECT
        -- Naming the id of a known customer spares the sequence a number for every visit.
        coalesce((SELECT id FROM "Customer" WHERE "storeId" = p."storeId" AND phone = p.phone), nextval('"Customer_id_seq"')),
        "storeId", phone, sum(stamps), ${timestamp(now)}::timestamp
      FROM posted p WHERE "oldCustomer" IS NULL GROUP BY "storeId", phone ORDER BY "storeId", phone
      ON CONFLICT ("storeId", phone) DO UPDATE SET stamps = c.stamps + excluded.stamps
      RETURNING id, "storeId", phone, stamps, "rewardsRedeemed"
    ), fresh AS (
      SELECT p.*, c.id, c.stamps AS card, c."rewardsRedeemed"
      -- Every row has its match. A FULL JOIN cannot be planned as a nested loop, which would compare every pair.
      FROM (SELECT * FROM posted WHERE "oldCustomer" IS NULL) p FULL JOIN stamped c USING ("storeId", phone)
    ), stored AS (
      INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps, fingerprint, "tabletId")
      SELECT "storeId", key, id, at, day, amount, stamps, fingerprint, "tabletId" FROM fresh
    ), marked AS (${markStale(sql`SELECT id, "storeId", min(day) FROM fresh GROUP BY id, "storeId"`)})`;
  return selectRows(
    db,
    sql`SELECT n, true AS "isNew", id AS "customerId", ${epochMs("at")} AS at, day, fingerprint, card AS stamps, "rewardsRedeemed"
        FROM fresh
        UNION ALL
        SELECT n, false, c.id, ${epochMs(`"oldAt"`)}, "oldDay", "oldPrint", c.stamps, c."rewardsRedeemed"
        FROM posted p, LATERAL (SELECT * FROM "Customer" WHERE id = p."oldCustomer" LIMIT 1) c
        WHERE "oldCustomer" IS NOT NULL
        ORDER BY n`,
    steps,
  );
}
