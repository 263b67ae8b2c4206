// Writes the migration from the committed prisma/schema.prisma to the edited one.
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { openEmbedded } from "../dist/src/platform/embedded/embedded.js";
import { diffSchemas } from "./schema-diff.mjs";

const name = process.argv[2];
if (!/^[a-z_]+$/.test(name ?? "")) {
  console.error("usage: npm run migration -- name_in_snake_case");
  process.exit(2);
}

const committed = execSync("git show HEAD:prisma/schema.prisma", { encoding: "utf8" });
const embedded = await openEmbedded(null);
const sql = await diffSchemas(embedded.pool, committed, readFileSync("prisma/schema.prisma", "utf8"));
await embedded.close();

const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/migration.sql`, sql);
console.log(`Wrote ${folder}/migration.sql`);
