import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import pg from "pg";
import { inject } from "vitest";

/** An empty folder that goes when the run ends. */
export const newFolder = () => mkdtempSync(join(inject("storage").scratch, "data-"));

/** The environment variables of an empty installation, in the mode under test. */
export async function emptyStorage() {
  const { template, databaseUrl, redisUrl } = inject("storage");
  if (template) {
    const folder = newFolder();
    cpSync(template, folder, { recursive: true });
    return { env: { REGULARS_DATA: folder }, remove: () => rmSync(folder, { recursive: true }) };
  }
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const client = new pg.Client(databaseUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`);
  await client.end();
  const REDIS_URL = `${redisUrl}/${process.env.VITEST_POOL_ID}`;
  const redis = new Redis(REDIS_URL);
  await redis.flushdb();
  await redis.quit();
  const DATABASE_URL = databaseUrl.replace(/postgres$/, name);
  return { env: { DATABASE_URL, REDIS_URL, REGULARS_DATA: newFolder() }, remove: () => {} };
}
