// Prisma's schema engine as WebAssembly: the native one is a download that cannot be relied on.
import { readFileSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";

const binary = readFileSync(new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm")));
const { instance } = await WebAssembly.instantiate(binary, { "./schema_engine_bg.js": engine });
engine.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const describe = (content) =>
  content ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] } : { tag: "empty" };

/** The SQL that leads from one schema text, or none, to another. The pool only tells the engine the dialect. */
export async function diffSchemas(pool, before, after) {
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
  const differ = await engine.SchemaEngine.new({ datamodels: [["schema.prisma", after]] }, () => {}, adapter);
  const filters = { externalTables: [], externalEnums: [] };
  const { stdout } = await differ.diff({ from: describe(before), to: describe(after), script: true, filters });
  return stdout;
}
