import { execFile } from "node:child_process";
import { truncateSync } from "node:fs";
import { promisify } from "node:util";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { fileOf, read, workbook } from "./files.js";

const HEADER = ["Phone", "Date", "Time", "Amount"];

test("a workbook's numbers are read by their column's role", async () => {
  const rows = [
    ["Visits & sales"],
    [],
    HEADER,
    [886987654321, 45688, 0.0625, 1.255],
    ["k", 45688.75, null, 3],
    ["k", "x"],
  ];
  const { visits, rejected } = await read(workbook({ Notes: [["Read me"]], Sales: rows }));
  expect(visits).toEqual({ 886987654321: ["2025-01-30=126"], k: ["2025-01-31=300"] });
  expect(rejected).toMatchObject([{ line: 6 }]);
});

test("dates may count from 1904", async () => {
  expect((await read(workbook({ S: [HEADER, ["k", 44226]] }, { date1904: true }))).visits.k).toEqual(["2025-01-31"]);
});

test("sheets with the same columns are one log, unless one is named", async () => {
  const file = workbook({
    Jan: [HEADER, ["k", 45688]],
    Feb: [HEADER, ["k", 45689]],
    Members: [
      ["Name", "Created"],
      ["m", 45000],
    ],
  });
  expect(await read(file)).toMatchObject({
    visits: { k: ["2025-01-31", "2025-02-01"] },
    warnings: [expect.stringContaining("Members")],
  });
  expect((await read(file, { sheet: "feb" })).visits).toEqual({ k: ["2025-02-01"] });
  await expect(read(file, { sheet: "Mar" })).rejects.toThrow("Jan, Feb, Members");
});

test("rich text is joined, and reading aids and formulas are not part of a value", async () => {
  const shared = ["<r><t>会</t></r><r><t>員</t></r><rPh><t>カイイン</t></rPh>"];
  const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const xml = `<row><c t="s"><v>0</v></c>${inline("日付")}</row><row>${inline("a&amp;b&#xD800;&#0;")}<c><f>1+1</f><v>45688</v></c></row>`;
  expect((await read(workbook({ S: xml }, { shared }))).visits).toEqual({ "a&b": ["2025-01-31"] });
});

test.each([
  ["cut short", workbook({ S: [HEADER] }).slice(0, 300), "damaged"],
  ["not a workbook", zipSync({ "a.csv": new Uint8Array(1) }), "not an .xlsx"],
  ["an old format", Buffer.from("d0cf11e0a1b11ae1", "hex"), ".xls"],
  ["deeply nested", workbook({ S: "<a>".repeat(100) }), "nested"],
  ["too wide", workbook({ S: '<row><c r="XFD1"><v>1</v></c></row>' }), "columns"],
  ["one endless tag", workbook({ S: `<row r="${"1".repeat(2e6)}` }), "million characters"],
])("refuses a workbook that is %s", async (_, file, message) => {
  await expect(read(file)).rejects.toThrow(message);
});

test("files past the limits are refused in 64 MB of heap", async () => {
  const bomb = Buffer.from(workbook({ S: " ".repeat(30e6) }));
  const lying = Buffer.from(bomb);
  lying.writeUInt32LE(100, lying.indexOf("PK\x01\x02", 0, "latin1") + 24);
  const [endless, huge] = [fileOf("customer,date\n"), fileOf("")];
  truncateSync(endless, 900e6);
  truncateSync(huge, 2e9);
  const script = `import { readVisitLog } from "./src/files/visit-log.js";
    for (const path of process.argv.slice(1)) await readVisitLog(path, {}).catch((error) => console.log(error.message));`;
  const flags = ["--max-old-space-size=64", "--import=tsx", "--input-type=module", "-e", script];
  const { stdout } = await promisify(execFile)(process.execPath, [
    ...flags,
    fileOf(bomb, "xlsx"),
    fileOf(lying, "xlsx"),
    endless,
    huge,
  ]);
  expect(stdout.trim().split("\n")).toEqual(
    ["unpacks to 29 MB", "too many bytes", "Line 2, or a quotation", "larger than 1024 MB"].map((part) =>
      expect.stringContaining(part),
    ),
  );
});
