import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { messageOf } from "../errors.js";
import { syncToDisk } from "../sync-to-disk.js";
import { dumpDatabase } from "./backup-file.js";

export type Occasion = "daily" | "before-upgrade" | "before-restore";

const NAME = /^regulars-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z-(daily|before-upgrade|before-restore)\.jsonl\.gz$/;

/** Such as regulars-2027-01-31T040012Z-daily.jsonl.gz. One with no occasion was asked for, and is never pruned. */
export function backupName(time: number, occasion?: Occasion): string {
  const stamp = new Date(time).toISOString().replace(/:|\.\d+/g, "");
  return `regulars-${stamp}${occasion ? `-${occasion}` : ""}.jsonl.gz`;
}

export function readBackupName(name: string): { at: number; occasion: Occasion } | null {
  const match = NAME.exec(name);
  return match && { at: Date.parse(`${match[1]}:${match[2]}:${match[3]}Z`), occasion: match[4] as Occasion };
}

interface KeptBackup {
  path: string;
  occasion: Occasion;
  at: number;
}

const DRAFT = ".part";

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Those that Regulars made by itself, oldest first. */
export function keptBackups(folder: string): KeptBackup[] {
  return namesIn(folder).flatMap((name) => {
    const parts = readBackupName(name);
    return parts ? [{ path: join(folder, name), ...parts }] : [];
  });
}

/** Whole and on the disk, or not there at all. Returns its path. */
export async function saveBackup(pool: pg.Pool, folder: string, occasion: Occasion, now: number): Promise<string> {
  const path = join(folder, backupName(now, occasion));
  if (existsSync(path)) return saveBackup(pool, folder, occasion, now + 1000);
  const draft = path + DRAFT;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await pipeline(dumpDatabase(pool, now), createWriteStream(draft, { mode: 0o600 }));
    syncToDisk(draft);
    renameSync(draft, path);
    syncToDisk(folder);
    return path;
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new Error(`The ${occasion} backup could not be saved in ${folder}: ${messageOf(error)}`);
  }
}

/** Goes by count and not by age, so that neither a long rest nor a wrong clock empties the folder. */
export function pruneBackups(folder: string, kept: number, newest: string): void {
  const others = keptBackups(folder).filter(({ path }) => path !== newest);
  for (const { path } of others.reverse().slice(kept - 1)) rmSync(path);
  // What a crash left half written.
  for (const name of namesIn(folder)) {
    if (name.endsWith(DRAFT) && readBackupName(name.slice(0, -DRAFT.length))) rmSync(join(folder, name));
  }
}
