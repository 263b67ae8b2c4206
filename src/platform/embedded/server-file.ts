import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface ServerAddress {
  url: string;
  adminToken: string;
}

const pathIn = (folder: string): string => join(folder, "server.json");

/** Tells commands where the server that holds this folder listens. Only the folder's owner can read it. */
export function writeServerFile(folder: string, address: ServerAddress): void {
  const draft = `${pathIn(folder)}.new`;
  writeFileSync(draft, JSON.stringify(address), { mode: 0o600 });
  renameSync(draft, pathIn(folder));
}

export function readServerFile(folder: string): ServerAddress | null {
  return existsSync(pathIn(folder)) ? (JSON.parse(readFileSync(pathIn(folder), "utf8")) as ServerAddress) : null;
}

export function removeServerFile(folder: string): void {
  rmSync(pathIn(folder), { force: true });
}
