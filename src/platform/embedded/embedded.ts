import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import pg from "pg";
import { packagePath } from "../package-path.js";
import { syncToDisk } from "../sync-to-disk.js";
import { lockFolder } from "./folder-lock.js";
import { MemorySocket } from "./memory-socket.js";
import type { Packet } from "./wire.js";

export interface Embedded {
  pool: pg.Pool;
  /** Settles with the cause if the engine breaks. Only a restart mends that. */
  broken: Promise<Error>;
  close(): Promise<void>;
}

// A connection costs next to nothing here, and each BullMQ worker keeps one for listening.
const CONNECTIONS = 32;

async function startEngine(folder: string | null): Promise<Embedded> {
  const thread = new Worker(packagePath("dist/src/platform/embedded/thread.js"), { workerData: folder, execArgv: [] });
  const exited = new Promise((resolve) => thread.once("exit", resolve));
  await once(thread, "message");

  const sockets = new Map<number, MemorySocket>();
  let connections = 0;
  let failure: Error | undefined;
  thread.on("message", ({ connection, bytes }: Packet) => sockets.get(connection)?.push(bytes));
  const broken = new Promise<Error>((resolve) => {
    thread.once("error", (error) => {
      failure = new Error(`The embedded database stopped: ${error.message}`);
      for (const socket of sockets.values()) socket.destroy(failure);
      resolve(failure);
    });
  });

  const stream = (): MemorySocket => {
    const connection = ++connections;
    const socket = new MemorySocket((bytes) => {
      if (!bytes) sockets.delete(connection);
      if (failure) socket.destroy(failure);
      else thread.postMessage({ connection, bytes } satisfies Packet);
    });
    sockets.set(connection, socket);
    return socket;
  };
  const pool = new pg.Pool({ max: CONNECTIONS, user: "postgres", ssl: false, idleTimeoutMillis: 0, stream });
  const close = async (): Promise<void> => {
    await pool.end();
    thread.postMessage("close");
    await exited;
  };
  return { pool, broken, close };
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
