import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { onTestFinished } from "vitest";
import type { ReadOptions } from "../../src/files/reader/options.js";
import { readVisitLog } from "../../src/files/visit-log.js";
import { formatDay } from "../../src/model/day.js";

/** A file that goes when the test ends. */
export function fileOf(content: string | Uint8Array, extension = "csv") {
  const folder = mkdtempSync(join(tmpdir(), "regulars-files-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, `file.${extension}`);
  writeFileSync(path, content);
  return path;
}

/** Each customer's visit days, with "=spend" where there is one. */
export async function read(content: string | Uint8Array, options: ReadOptions = {}) {
  const { customers, tally } = await readVisitLog(fileOf(content), options);
  const shown = ({ days, spend }) => days.map((day, i) => formatDay(day) + (spend[i] === null ? "" : `=${spend[i]}`));
  const visits = Object.fromEntries(customers.map((customer) => [customer.key, shown(customer)]));
  return { visits, leftOut: tally.leftOut, rejected: tally.firstRejected, warnings: tally.warnings() };
}

/** Node only decodes legacy encodings, so the table for encoding is made by decoding every pair of bytes. */
export function encode(text: string, encoding: string) {
  const decoder = new TextDecoder(encoding);
  const table = new Map<string, number[]>();
  for (let lead = 0x81; lead < 0xff; lead++) {
    for (let trail = 0x40; trail < 0xff; trail++) table.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
  }
  return Uint8Array.from([...text].flatMap((letter) => table.get(letter) ?? [letter.charCodeAt(0)]));
}

/** A sheet is its rows, or the XML of its rows. */
export function workbook(
  sheets: Record<string, (string | number | null)[][] | string>,
  { date1904 = false, shared = [] as string[] } = {},
) {
  const cell = (value, reference) => {
    if (value === null) return "";
    if (typeof value === "number") return `<c r="${reference}"><v>${value}</v></c>`;
    return `<c r="${reference}" t="s"><v>${shared.push(`<t>${value.replaceAll("&", "&amp;")}</t>`) - 1}</v></c>`;
  };
  const row = (cells, r) =>
    `<row r="${r + 1}">${cells.map((value, c) => cell(value, `${"ABCDEFGH"[c]}${r + 1}`)).join("")}</row>`;
  const names = Object.keys(sheets);
  const parts = Object.fromEntries(
    Object.values(sheets).map((rows, i) => [
      `xl/worksheets/sheet${i}.xml`,
      `<worksheet><sheetData>${typeof rows === "string" ? rows : rows.map(row).join("")}</sheetData></worksheet>`,
    ]),
  );
  parts["xl/sharedStrings.xml"] = `<sst>${shared.map((text) => `<si>${text}</si>`).join("")}</sst>`;
  parts["xl/workbook.xml"] =
    `<workbook><workbookPr date1904="${date1904}"/><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join("")}</sheets></workbook>`;
  parts["xl/_rels/workbook.xml.rels"] =
    `<Relationships>${names.map((_, i) => `<Relationship Id="r${i}" Target="worksheets/sheet${i}.xml"/>`).join("")}<Relationship Id="s" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/></Relationships>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 });
}
