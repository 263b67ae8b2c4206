import { runMigrations } from "bullmq";
import type pg from "pg";

/**
 * Makes BullMQ's tables, and empties them. No other process can be running a job here, and the next tick finds all
 * that is due. Left as they were, a killed job would hold up its store until its lock lapsed.
 */
export async function resetQueueTables(client: pg.PoolClient): Promise<void> {
  await runMigrations(client);
  await client.query("TRUNCATE bullmq.job, bullmq.dedup, bullmq.dedup_next, bullmq.scheduler, bullmq.meta CASCADE");
}

/** BullMQ looks for lapsed locks only once the clock has passed its last look: hours off, if the clock was set back. */
export async function forgetStalledChecks(pool: pg.Pool): Promise<void> {
  await pool.query("DELETE FROM bullmq.meta WHERE field = 'stalled-check'");
}
