import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { startServers } from "./servers.js";

export default async function setUp(project) {
  if (project.name === "servers") {
    const { databaseUrl, redisUrl, stop } = await startServers();
    project.provide("storage", { databaseUrl, redisUrl });
    return stop;
  }
  // Copying a database is much quicker than making one.
  const template = mkdtempSync(join(tmpdir(), "regulars-template-"));
  await (await openApp(readConfig({}, template))).close();
  project.provide("storage", { template });
  return () => rmSync(template, { recursive: true });
}
