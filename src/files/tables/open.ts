import { open, stat } from "node:fs/promises";
import { Refusal } from "../../platform/errors.js";
import { textTable } from "./csv.js";
import { checkFileSize, type Table } from "./table.js";

const ZIP = "504b0304";
const OLD_OR_LOCKED_WORKBOOK = "d0cf11e0";

async function signatureOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString("hex");
  } finally {
    await file.close();
  }
}

function cannotRead(path: string, { code }: NodeJS.ErrnoException): never {
  throw new Refusal(code === "ENOENT" ? `There is no file ${path}.` : `${path} cannot be read (${code}).`);
}

/** Refuses what cannot be read. A pipe has no size, and its first bytes are left in it. */
export async function inspectFile(path: string): Promise<{ size: number | null; signature: string }> {
  const refuse = (error: NodeJS.ErrnoException): never => cannotRead(path, error);
  const file = await stat(path).catch(refuse);
  if (file.isDirectory()) throw new Refusal(`${path} is a folder, not a file.`);
  checkFileSize(file.size);
  return file.isFile()
    ? { size: file.size, signature: await signatureOf(path).catch(refuse) }
    : { size: null, signature: "" };
}

/** The one table of a text file, or each sheet of a workbook. The content decides which, since names are often wrong. */
export async function* tablesOf(path: string, options: { encoding?: string; sheet?: string }): AsyncGenerator<Table> {
  const { size, signature } = await inspectFile(path);
  if (signature === OLD_OR_LOCKED_WORKBOOK) {
    throw new Refusal(
      "This is an .xls workbook or one with a password. Save it as .xlsx or CSV, with no password.",
      "invalid",
      "file-old-workbook",
    );
  }
  if (signature === ZIP) yield* (await import("./xlsx.js")).sheetsOf(path, options.sheet);
  else yield textTable(path, size, options.encoding);
}
