import { createWriteStream } from "node:fs";
import { lstat, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { FastifyRequest } from "fastify";
import { checkFileSize, LIMITS } from "../files/tables/table.js";
import { tidy } from "../files/values/text.js";
import { MS_PER_DAY } from "../model/day.js";
import { messageOf, Refusal } from "../platform/errors.js";

const PREFIX = "regulars-upload-";
const PARTS = ["file", "customers"];
const USAGE =
  'Send multipart/form-data with the file in a part named "file", and any list of customers in "customers".';

export interface Upload {
  path: string;
  fileName: string;
  directoryPath?: string;
  remove(): Promise<void>;
}

function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

/** A killed process leaves its upload behind. Another user's cannot be removed, and is none of our business. */
async function removeOlderThan(time: number): Promise<void> {
  const removeIfOld = async (path: string): Promise<void> => {
    if ((await lstat(path)).mtimeMs < time) await removeFolder(path);
  };
  const names = (await readdir(tmpdir())).filter((name) => name.startsWith(PREFIX));
  await Promise.allSettled(names.map((name) => removeIfOld(join(tmpdir(), name))));
}

/** Returns the name of the file in each part. */
async function saveParts(request: FastifyRequest, folder: string): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for await (const part of request.parts({ limits: { fileSize: LIMITS.fileBytes + 1, parts: 10, fieldSize: 1000 } })) {
    const { fieldname } = part;
    if (part.type !== "file") throw new Refusal(`${USAGE} Options go in the query.`);
    if (!PARTS.includes(fieldname) || names.has(fieldname)) throw new Refusal(USAGE);
    const copy = createWriteStream(join(folder, fieldname));
    await pipeline(part.file, copy);
    checkFileSize(copy.bytesWritten);
    names.set(fieldname, part.filename ?? "");
  }
  return names;
}

/** Saves a request's files in a private folder, since a workbook cannot be read from front to back. */
export async function receiveUpload(request: FastifyRequest): Promise<Upload> {
  if (!request.isMultipart()) throw new Refusal(USAGE);
  const folder = await mkdtemp(join(tmpdir(), PREFIX));
  try {
    await removeOlderThan((await lstat(folder)).mtimeMs - MS_PER_DAY);
    const names = await saveParts(request, folder).catch((error: NodeJS.ErrnoException): never => {
      throw error instanceof Refusal || error.syscall
        ? error
        : new Refusal(`The upload is broken: ${messageOf(error)}.`);
    });
    if (!names.has("file")) throw new Refusal(USAGE);
    return {
      path: join(folder, "file"),
      fileName: [...tidy(names.get("file") ?? "")].slice(0, 200).join("") || "upload",
      // A browser sends a picker that was left empty as a file with no name.
      directoryPath: names.get("customers") ? join(folder, "customers") : undefined,
      remove: (): Promise<void> => removeFolder(folder),
    };
  } catch (error) {
    await removeFolder(folder);
    throw error;
  }
}
