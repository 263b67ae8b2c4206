import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../package-path.js";
export interface Migration {
  name: string;
  sql: string;
}

export function readMigrations(): Migration[] {
  return readdirSync(packagePath("prisma/migrations"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name, sql: readFileSync(packagePath(`prisma/migrations/${name}/migration.sql`), "utf8") }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
