import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { Refusal } from "../errors.js";
import { removeServerFile } from "./server-file.js";

class FolderInUse extends Refusal {
  constructor(folder: string) {
    super(`Another Regulars process is using ${folder}. Stop it, or choose another folder with --data.`, "conflict");
  }
}

/**
 * Two engines on one folder corrupt it silently. The operating system holds this lock, so a crash frees it and a
 * stalled process keeps it. Returns the function that lets it go.
 */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = openSync(join(folder, "lock"), "a+", 0o600);
  if (!tryLock(file)) {
    closeSync(file);
    throw new FolderInUse(folder);
  }
  // A server that was killed leaves its address behind, and something else may listen there now.
  removeServerFile(folder);
  return (): void => closeSync(file);
}

/**
 * Takes the lock and lets it go at once; false if another process holds it. Like any locking, this makes the folder
 * and clears away the address of a server that was killed.
 */
export function tryLockAndRelease(folder: string): boolean {
  try {
    lockFolder(folder)();
    return true;
  } catch (error) {
    if (error instanceof FolderInUse) return false;
    throw error;
  }
}
