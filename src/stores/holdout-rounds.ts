import { z } from "zod";
import type { Prisma } from "../generated/prisma/client.js";
import { type Db, epochMs, type Sql, selectRows, sql, timestamp } from "../platform/database/sql.js";
import type { Store } from "./store.js";

// A round is a stretch of time with one share held out and one draw of lots. Groups are compared only within a round.

export type EndedRound = {
  percent: number;
  endedAt: number;
  /** The first release kept one draw through changes of the share. Lots in this range were in both groups. */
  mixedLots?: [number, number];
};

/** Oldest first. Rounds are numbered from 0, so their count is the number of the one under way. */
export function endedRounds(store: Store): EndedRound[] {
  return store.row.holdoutRounds as EndedRound[];
}

/** Whether the message `m` put its customer in a group. In a sandbox, previews stand in for texts. */
export function isInComparison(store: Store): Sql {
  return sql`(m.marketing AND (m.live OR ${store.row.sandbox}) AND m.status <> 'dropped')`;
}

/** The round of the message `m`: the one recorded with it, or else the one that its time falls in. */
export function roundOfMessage(store: Store): Sql {
  const ends = endedRounds(store).map(({ endedAt }) => endedAt);
  return sql`coalesce((m.baseline->>'round')::int,
    (SELECT count(*)::int FROM unnest(${ends}::bigint[]) ended WHERE ended < ${epochMs("m.at")}))`;
}

async function hasRoundBegun(db: Db, store: Store): Promise<boolean> {
  const ended = endedRounds(store);
  const texts = await selectRows(
    db,
    z.object({ id: z.string() }),
    sql`SELECT id FROM "Message" m WHERE "storeId" = ${store.id}::uuid
        AND at >= ${timestamp(ended.at(-1)?.endedAt ?? 0)}::timestamp
        AND ${isInComparison(store)} AND ${roundOfMessage(store)} = ${ended.length} LIMIT 1`,
  );
  return texts.length > 0;
}

/** As part of a change to the locked store's share, ends the round. A change that no text has seen leaves no trace. */
export async function changeRound(
  tx: Db,
  store: Store,
  percent: number,
  now: number,
): Promise<Prisma.StoreUpdateInput> {
  const before = store.settings.holdoutPercent;
  if (percent === before) return {};
  const ended = endedRounds(store);
  if (await hasRoundBegun(tx, store)) return { holdoutRounds: [...ended, { percent: before, endedAt: now }] };
  const last = ended.at(-1);
  return last?.percent === percent && !last.mixedLots ? { holdoutRounds: ended.slice(0, -1) } : {};
}
