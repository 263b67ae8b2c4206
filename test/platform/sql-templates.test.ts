import { expect, test } from "vitest";
import { templatesIn, unproven } from "../support/sql-templates.js";

const SOURCE = `
  const mine = (id: number): Sql => sql\`owner = \${id} AND kept\`;
  await selectRows(db, idRow, sql\`SELECT id FROM notes WHERE \${mine(1)} LIMIT 1\`);
  await db.$executeRaw\`DELETE FROM notes\`;
  await db.$executeRaw(Prisma.sql\`UPDATE notes SET kept = \${true}\`);
  const page = html\`<p>\`;`;

const read = (select, isEmpty = false) => ({
  text: `SELECT json_agg(selected)::text AS rows FROM (${select}) selected`,
  isEmpty,
});
const SELECT = "SELECT id FROM notes WHERE owner = $1 AND kept LIMIT 1";
const WRITES = [{ text: "DELETE FROM notes" }, { text: "UPDATE notes SET kept = $1" }];
const faultsAfter = (...statements) => unproven(templatesIn("notes.ts", SOURCE), statements);

test("each template is named until a statement with its text has run", () => {
  expect(faultsAfter()).toEqual([2, 3, 4, 5].map((line) => `notes.ts:${line} never ran`));
  expect(faultsAfter(read(SELECT), ...WRITES)).toEqual([]);
});

test("a read must have given a row at least once", () => {
  expect(faultsAfter(read(SELECT, true), ...WRITES)).toEqual(
    [2, 3].map((line) => `notes.ts:${line} never returned a row`),
  );
  expect(faultsAfter(read(SELECT, true), read(SELECT), ...WRITES)).toEqual([]);
});

test("a longer statement does not stand in for a shorter one", () => {
  const longer = [read(`${SELECT} OFFSET 1`), { text: "DELETE FROM notes WHERE kept" }, WRITES[1]];
  expect(faultsAfter(...longer)).toEqual(["notes.ts:3 never ran", "notes.ts:4 never ran"]);
});

test("a file that cannot be parsed is not passed over", () => {
  expect(() => templatesIn("notes.ts", "const = sql`SELECT`")).toThrow("notes.ts cannot be parsed");
});
