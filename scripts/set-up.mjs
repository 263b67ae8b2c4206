// Runs before `npm start` and `npm test`, when there may be no dependencies yet.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

function npm(command, reason) {
  console.error(reason);
  execSync(`npm ${command}`, { stdio: ["ignore", process.stderr, process.stderr] });
}

if (changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json")) {
  npm("ci --include=dev --ignore-scripts --loglevel=error", "Installing dependencies…");
}

const inputs = ["package-lock.json", "tsconfig.json", ...["src", "workers", "prisma", "scripts"].flatMap(filesIn)];
const builtAt = changedAt("dist/.built");
if (inputs.some((path) => changedAt(path) > builtAt)) npm("run --silent build", "Building…");
