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
