import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startServers } from "./servers.js";

const MEMORY = "/dev/shm";
const TEMPLATES = resolve("node_modules/.cache/regulars-templates");
const TEMPLATE_SOURCES = ["prisma/migrations", "src/platform/database", "src/platform/embedded"];

function templateVersion() {
  const files = TEMPLATE_SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  ).filter((path) => /\.(sql|ts)$/.test(path));
  const hash = createHash("sha256");
  for (const path of ["package-lock.json", ...files.sort()]) hash.update(path).update(readFileSync(path));
  return hash.digest("hex").slice(0, 16);
}

/** An empty data folder. Copying one is much quicker than making one, so it is kept until what makes it changes. */
async function emptyTemplate() {
  const template = join(TEMPLATES, templateVersion());
  if (existsSync(template)) return template;
  const { openApp } = await import("../../src/platform/app.js");
  const { readConfig } = await import("../../src/platform/config.js");
  rmSync(TEMPLATES, { recursive: true, force: true });
  mkdirSync(TEMPLATES, { recursive: true });
  const draft = mkdtempSync(`${template}-`);
  await (await openApp(readConfig({}, draft))).close();
  renameSync(draft, template);
  return template;
}

/** In memory if there is room, where a sync costs nothing. */
function scratchParent() {
  const { bavail = 0, bsize = 0 } = existsSync(MEMORY) ? statfsSync(MEMORY) : {};
  return bavail * bsize > 2 ** 31 ? MEMORY : tmpdir();
}

export default async function setUp(project) {
  // The slow tests kill processes and look at what is left, so they keep to a real disk.
  const parent = project.config.isolate ? tmpdir() : scratchParent();
  const servers = project.name.startsWith("servers") ? await startServers(parent) : null;
  const { databaseUrl, redisUrl } = servers ?? {};
  const template = servers ? undefined : await emptyTemplate();
  const scratch = mkdtempSync(join(parent, "regulars-test-"));
  project.provide("storage", { scratch, template, databaseUrl, redisUrl });
  return async () => {
    await servers?.stop();
    rmSync(scratch, { recursive: true });
  };
}
