import { closeSync, fsyncSync, openSync, statSync } from "node:fs";

/** Makes a file's content, or a folder's list of names, survive a power cut. */
export function syncToDisk(path: string): void {
  const isFolder = statSync(path).isDirectory();
  // Windows cannot sync a folder, and journals names by itself.
  if (isFolder && process.platform === "win32") return;
  const file = openSync(path, isFolder ? "r" : "r+");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
