import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Argument, Command, Option } from "commander";
import { formatTable } from "../src/cli/table.js";
import { ingest } from "./service/ingest.js";
import { scale } from "./service/scale.js";
import { startUp } from "./service/start-up.js";
import { MODES, type Mode } from "./service/storage.js";
import { texts } from "./service/texts.js";

const IN_EACH_MODE: Record<string, (mode: Mode) => Promise<object>> = { ingest, texts, "start-up": startUp };

/** These print their own tables. */
const SCRIPTS = ["forecast", "import", "pages", "backup", "lift", "holdout-changes"];

const command = new Command("npm run bench --")
  .addArgument(
    new Argument("[benchmark]").choices([...Object.keys(IN_EACH_MODE), "scale", ...SCRIPTS]).default("ingest"),
  )
  .addOption(new Option("--mode <mode>", "only one kind of storage").choices(MODES))
  .option("--json", "print JSON")
  .parse();
const [name] = command.processedArgs as [string];
const { mode, json } = command.opts<{ mode?: Mode; json?: boolean }>();

function rowsOf(value: unknown, path: string[] = []): string[][] {
  if (typeof value === "number") return [[path.join(" "), value.toFixed(value < 100 ? 2 : 0)]];
  return Object.entries(value as object).flatMap(([key, inner]) => rowsOf(inner, [...path, key]));
}

async function inEachMode(benchmark: (mode: Mode) => Promise<object>): Promise<object> {
  const results: Partial<Record<Mode, object>> = {};
  for (const each of mode ? [mode] : MODES) results[each] = await benchmark(each);
  return results;
}

if (SCRIPTS.includes(name)) {
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  process.exitCode = spawnSync(process.execPath, [...process.execArgv, script], { stdio: "inherit" }).status ?? 1;
} else {
  const results = await (name === "scale" ? scale() : inEachMode(IN_EACH_MODE[name]));
  console.log(json ? JSON.stringify(results) : formatTable([name, ""], rowsOf(results)));
}
