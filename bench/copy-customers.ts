import type pg from "pg";

const ID_STEP = 10_000;

const SHIFTED = `"customerId" + ${ID_STEP} * copy`;
const KEYED = { customerId: SHIFTED, key: "key || ' ' || copy" };
const number = `lpad((id + ${ID_STEP} * copy)::text, 7, '0')`;

/** For each table, the columns in which a copy differs. */
const COPIES: Record<string, Record<string, string>> = {
  Customer: { id: `id + ${ID_STEP} * copy`, code: `'M' || ${number}`, phone: `'#' || ${number}` },
  Visit: KEYED,
  CardEntry: KEYED,
  Forecast: { customerId: SHIFTED },
  Transition: { id: `nextval('"Transition_id_seq"')`, customerId: SHIFTED },
  ConsentEvent: { id: `nextval('"ConsentEvent_id_seq"')`, customerId: SHIFTED },
  Message: { id: "gen_random_uuid()", customerId: SHIFTED },
};

/** Makes a database's only store `times` as large, far sooner than simulating and forecasting so many would. */
export async function copyCustomers(pool: pg.Pool, times: number): Promise<void> {
  for (const [table, changed] of Object.entries(COPIES)) {
    const { fields } = await pool.query(`SELECT * FROM "${table}" LIMIT 0`);
    const columns = fields.map(({ name }) => changed[name] ?? `"${name}"`).join();
    // As a replica it checks no foreign keys, which the originals have passed.
    await pool.query(`
      SET LOCAL session_replication_role = replica;
      INSERT INTO "${table}" SELECT ${columns} FROM generate_series(1, ${times - 1}) copy, "${table}" ORDER BY copy`);
  }
}
