import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { syncToDisk } from "../sync-to-disk.js";
import { EngineThread } from "./engine-thread.js";
import { lockFolder } from "./folder-lock.js";

export interface Embedded {
  pool: pg.Pool;
  close(): Promise<void>;
}

// A connection costs next to nothing here, and each BullMQ worker keeps one for listening.
const CONNECTIONS = 32;

async function startEngine(folder: string | null): Promise<Embedded> {
  const engine = new EngineThread(folder);
  await engine.start();
  const pool = new pg.Pool({
    max: CONNECTIONS,
    user: "postgres",
    ssl: false,
    idleTimeoutMillis: 0,
    stream: engine.connect,
  });
  return { pool, close: (): Promise<void> => pool.end().finally(() => engine.close()) };
}

/** Builds the database under another name, so that a first start which is cut short leaves no half of one. */
async function createDatabase(parent: string, path: string): Promise<void> {
  const draft = `${path}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  await (await startEngine(draft)).close();
  for (const name of ["", ...readdirSync(draft, { recursive: true, encoding: "utf8" })]) syncToDisk(join(draft, name));
  renameSync(draft, path);
  syncToDisk(parent);
}

/** PGlite in a thread of its own, behind an ordinary connection pool. Without a folder, it lives in memory. */
export async function openEmbedded(folder: string | null): Promise<Embedded> {
  if (folder === null) return startEngine(null);
  const unlock = lockFolder(folder);
  try {
    const path = join(folder, "database");
    if (!existsSync(path)) await createDatabase(folder, path);
    const engine = await startEngine(path);
    return { ...engine, close: (): Promise<void> => engine.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
