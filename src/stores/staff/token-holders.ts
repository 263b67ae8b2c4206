import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type App, perApp } from "../../platform/app.js";
import { Batcher } from "../../platform/batching.js";
import { selectRows, sql } from "../../platform/database/sql.js";
import { hashToken } from "../../platform/tokens.js";

const holderRow = z.object({
  hash: z.string(),
  role: z.enum(["owner", "staff", "tablet"]),
  storeId: z.string(),
  storeRevision: z.int(),
  tabletId: z.string().nullable(),
  /** A paired tablet, in a store where somebody has a PIN. */
  needsPin: z.boolean(),
});

export type StoreCaller = Omit<z.output<typeof holderRow>, "hash">;

/** How long another process may go on accepting a revoked tablet. */
const REMEMBER_MS = 1000;

async function lookUp(app: App, hashes: string[]): Promise<(StoreCaller | undefined)[]> {
  const rows = await selectRows(
    app.db,
    holderRow,
    sql`SELECT t."tokenHash" AS hash, 'tablet' AS role, s.id AS "storeId", s.revision AS "storeRevision", t.id AS "tabletId",
          t.paired AND EXISTS (SELECT FROM "Account" WHERE "storeId" = s.id AND "pinHash" IS NOT NULL) AS "needsPin"
        FROM "Tablet" t JOIN "Store" s ON s.id = t."storeId"
        WHERE t."tokenHash" = ANY(${hashes}) AND t."revokedAt" IS NULL
        UNION ALL
        SELECT "ownerTokenHash", 'owner', id, revision, NULL, false FROM "Store" WHERE "ownerTokenHash" = ANY(${hashes})`,
  );
  const byHash = new Map(rows.map((row) => [row.hash, row]));
  return hashes.map((hash) => byHash.get(hash));
}

const lookUps = perApp((app) => new Batcher((hashes: string[]) => lookUp(app, hashes), { size: 500 }));
const recentTablets = perApp(() => new LRUCache<string, StoreCaller>({ max: 10_000, ttl: REMEMBER_MS }));

export async function findCaller(app: App, token: string): Promise<StoreCaller | undefined> {
  const hash = hashToken(token);
  const recent = recentTablets(app).get(hash);
  if (recent) return recent;
  const caller = await lookUps(app).add(hash);
  if (caller?.role === "tablet") recentTablets(app).set(hash, caller);
  return caller;
}

export function forgetTablets(app: App): void {
  recentTablets(app).clear();
}
