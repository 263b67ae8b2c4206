import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Prisma } from "../../src/generated/prisma/client.js";
import { restoreBackup } from "../../src/operations/backups/restore.js";
import { openBackup } from "../../src/platform/database/backup-file.js";
import { ADMIN_TOKEN } from "./world.js";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "regulars-scratch-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const fetchBackup = ({ url }) =>
  fetch(`${url}/v1/backup`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });

export function saveAs(bytes) {
  const path = join(scratchFolder(), "backup.jsonl.gz");
  writeFileSync(path, Buffer.from(bytes));
  return path;
}

export const backUp = async (server) => saveAs(await (await fetchBackup(server)).arrayBuffer());

export const restore = async (app, path) => restoreBackup(app, await openBackup(path));

/** The rows of every model in the schema, sorted. */
export async function allRows({ database }, except = []) {
  const tables = {};
  for (const table of Object.values(Prisma.ModelName).filter((name) => !except.includes(name))) {
    const { rows } = await database.pool.query(
      `SELECT to_jsonb(t) AS fields FROM "${table}" t ORDER BY t::text COLLATE "C"`,
    );
    tables[table] = rows.map(({ fields }) => fields);
  }
  return tables;
}
