import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { templatesIn, unproven } from "./sql-templates.js";

function allTemplates() {
  const templates = ["src", "workers"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".ts") && !path.startsWith(join("src", "generated")))
    .flatMap((path) => templatesIn(path, readFileSync(path, "utf8")));
  if (templates.length === 0) throw new Error("No SQL was found in the source.");
  return templates;
}

const statementsIn = (folder) =>
  readdirSync(folder)
    .flatMap((name) => readFileSync(join(folder, name), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line));

async function check(project, folder) {
  const { vitest } = project;
  const modules = vitest.state.getTestModules().filter((module) => module.project === project);
  const { testFiles } = await project.globTestFiles();
  if (vitest.config.testNamePattern || modules.length < testFiles.length) return;
  if (!modules.every((module) => module.ok())) return console.log("The SQL was not checked, since tests failed.");
  const templates = allTemplates();
  const faults = unproven(templates, statementsIn(folder));
  if (faults.length > 0) throw new Error(`Each of these needs a test in test/service:\n  ${faults.join("\n  ")}`);
  console.log(`All ${templates.length} SQL templates ran against the schema.`);
}

/** Fails a run of all the service's tests if it leaves some SQL in the source untried. */
export default function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), "regulars-statements-"));
  project.provide("statementsFolder", folder);
  return () =>
    check(project, folder)
      .catch((error) => {
        // Vitest would only print an error from a teardown.
        process.exitCode = 1;
        console.error(`The SQL check failed. ${error.message}`);
      })
      .finally(() => rmSync(folder, { recursive: true }));
}
