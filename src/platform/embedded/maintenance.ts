import { runMigrations } from "bullmq";
import type pg from "pg";

/** PGlite has no autovacuum and no checkpointer. A table at a time, so that tablets are served in between. */
export async function maintainEmbedded(pool: pg.Pool): Promise<void> {
  await pool.query("SELECT pg_stat_force_next_flush()");
  const { rows } = await pool.query<{ name: string }>(`
    SELECT relid::regclass::text AS name FROM pg_stat_user_tables JOIN pg_class ON pg_class.oid = relid
    WHERE n_dead_tup + n_mod_since_analyze > 200 + 0.1 * reltuples`);
  for (const { name } of rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
  await pool.query("CHECKPOINT");
}

/**
 * Makes BullMQ's tables, and empties them. No other process can be running a job here, and the next tick finds all
 * that is due. Left as they were, a killed job would hold up its store until its lock lapsed.
 */
export async function resetQueueTables(client: pg.PoolClient): Promise<void> {
  await runMigrations(client);
  await client.query("TRUNCATE bullmq.job, bullmq.dedup, bullmq.dedup_next, bullmq.scheduler, bullmq.meta CASCADE");
}

/**
 * BullMQ records when it last looked for stalled jobs, and does not look again until the clock has passed that time.
 * If the clock is set back, that could be hours away, so the record is deleted.
 */
export async function forgetStalledChecks(pool: pg.Pool): Promise<void> {
  await pool.query("DELETE FROM bullmq.meta WHERE field = 'stalled-check'");
}
