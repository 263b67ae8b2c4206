import { createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../platform/errors.js";
import type { ApiClient } from "./api-client.js";

/** Saves an answer in a file that only its owner can read, whole or not at all; or prints it if there is no file. */
export async function download(api: ApiClient, route: string, file?: string): Promise<void> {
  const body = (await api.fetch(route)).body ?? [];
  // A device or a pipe must be written to, not replaced.
  const draft = file && (!existsSync(file) || statSync(file).isFile()) ? `${file}.${process.pid}.part` : undefined;
  try {
    if (file) await pipeline(body, createWriteStream(draft ?? file, { mode: 0o600 }));
    else await pipeline(body, process.stdout, { end: false });
    if (file && draft) await rename(draft, file);
  } catch (error) {
    if (draft) await rm(draft, { force: true }).catch(() => {});
    const { code, syscall } = error as NodeJS.ErrnoException;
    // Such as `head`, which stops reading once it has enough.
    if (code === "EPIPE") return;
    throw syscall === "open" ? new Refusal(`${file} cannot be written (${code}).`) : error;
  }
}
