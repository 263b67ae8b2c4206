import { appendFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { inject } from "vitest";

// Notes each statement that succeeds in this worker, for sql-check.ts. It runs before each file, and wraps `pg` once.

const IS_WRAPPED = Symbol.for("regulars.sql-recorder");
const { prototype } = pg.Client;

if (!prototype[IS_WRAPPED]) {
  prototype[IS_WRAPPED] = true;
  const file = join(inject("statementsFolder"), `${process.pid}.jsonl`);
  const noted = new Map();

  const note = (text, { fields, rows }) => {
    // `selectRows` always gets one cell back, which is null if it selected nothing.
    const isEmpty = fields?.[0]?.name === "rows" && rows[0]?.[0] === null;
    if (noted.get(text) === false || noted.get(text) === isEmpty) return;
    noted.set(text, isEmpty);
    appendFileSync(file, `${JSON.stringify({ text, isEmpty })}\n`);
  };

  const { query } = prototype;
  prototype.query = function (statement, ...rest) {
    const text = statement.text ?? statement;
    const done = rest.at(-1);
    if (typeof done !== "function") {
      return query.call(this, statement, ...rest).then((result) => {
        note(text, result);
        return result;
      });
    }
    return query.call(this, statement, ...rest.slice(0, -1), (error, result) => {
      if (!error) note(text, result);
      done(error, result);
    });
  };
}
