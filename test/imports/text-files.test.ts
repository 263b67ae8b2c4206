import { describe, expect, test } from "vitest";
import { read } from "./files.js";
import { SMAREGI, TAIWAN_SHEET } from "./tills.js";

const CLEAN = 'customer,date,amount\n007,2025-01-31,"1,200.50"\n7,2025-02-01,3\n';
const VISITS = { "007": ["2025-01-31=120050"], 7: ["2025-02-01=300"] };

test.each(
  Object.entries({
    clean: CLEAN,
    "mixed line ends": CLEAN.replace("\n", "\r\n").replace('"\n', '"\r'),
    "semicolons and decimal commas": "sep=;\ncustomer;date;amount\n007;31.01.2025;1.200,50\n7;01.02.2025;3",
    tabs: "customer\tdate\tamount\n007\tJan 31, 2025\t1,200.50\n7\tFeb 1, 2025\t3",
    "padded separators": CLEAN.replace(/,(?!200)/g, ", "),
    "a title, empty rows and a total": `Sales; spring\n\n${CLEAN}\n,,\n  \nTotal,,1203.50\n`,
    "two exports joined": CLEAN.replace("\n7", "\nCustomer,Date,Amount\n7"),
    "marks that keep a cell as text": CLEAN.replace("007", '"=""007"""').replace("\n7", "\n'7"),
    "dates printed with midnight": CLEAN.replace(/-\d\d,/g, (end) => `${end.slice(0, 3)} 00:00:00,`),
    "full-width digits": CLEAN.replace("2025-01-31", "２０２５／０１／３１"),
  }),
)("%s reads like a clean file", async (_, file) => {
  expect(await read(file)).toMatchObject({ visits: VISITS, rejected: [], warnings: [] });
});

test("rows, quotes, characters and line numbers survive the seams between pieces of a large file", async () => {
  const rows = Array.from({ length: 9000 }, (_, i) => `客${i},2025-01-31,"a ""b"",\r\nc${"x".repeat(i % 7)}"\r\n`);
  const { visits, rejected } = await read(`customer,date,note\r\n${rows.join("")}late,2025-02-30,\r\n`);
  expect(Object.keys(visits)).toEqual(rows.map((_, i) => `客${i}`));
  expect(rejected).toEqual([{ line: 18_002, reason: '"2025-02-30" is not a date.' }]);
});

test("a bad row is rejected with its line, and a bad amount costs only the amount", async () => {
  const { visits, rejected, warnings } = await read(`${CLEAN}a,,1\nb,2025-01-01,1,050\nc,2025-01-01,about 5\n`);
  expect(visits).toEqual({ ...VISITS, c: ["2025-01-01"] });
  expect(rejected.map(({ line }) => line)).toEqual([4, 5]);
  expect(warnings).toEqual([expect.stringMatching(/^Line 6: the amount/)]);
});

test.each([
  ["", "empty"],
  ["c1,2025-01-01\n", "header row"],
  ["customer,date\na,soon\n", 'Line 2: "soon" is not a date'],
  ['customer,date\na,2025-01-01\n"b,2025-01-02\nc,2025-01-03\n', "Line 3 has a quotation mark"],
  ["customer;date;amount\na;2025-01-01;1.250\n", "--decimal"],
])("refuses %j", async (file, message) => {
  await expect(read(file)).rejects.toThrow(message);
});

describe("encodings", () => {
  const western = Buffer.from("customer,date,amount\nZo\xeb \x8aa,2025-01-31,\x805\n", "latin1");

  test.each([SMAREGI, TAIWAN_SHEET, western, Buffer.from(`\ufeff${CLEAN}`, "utf16le")].map((file) => [file]))(
    "another encoding is never guessed (%#)",
    (file) => expect(read(file)).rejects.toThrow("--encoding"),
  );

  test("and is read when named", async () => {
    expect((await read(western, { encoding: "windows-1252" })).visits).toEqual({ "Zoë Ša": ["2025-01-31=500"] });
    expect((await read(Buffer.from(`\ufeff${CLEAN}`, "utf16le"), { encoding: "utf-16le" })).visits).toEqual(VISITS);
    await expect(read(CLEAN, { encoding: "klingon" })).rejects.toThrow("not a known encoding");
  });
});

describe("the order of day and month", () => {
  const log = (...dates: string[]) => `Date;Phone\n${dates.map((date) => `${date};k\n`).join("")}`;

  test("is asked for when the dates leave it open", async () => {
    await expect(read(log("06/07/25", "08/07/25"))).rejects.toThrow(/"06\/07\/25" on line 2.*--date-order/);
    expect((await read(log("06/07/25"), { dateOrder: "dmy" })).visits.k).toEqual(["2025-07-06"]);
    expect((await read(log("06/07/25"), { dateOrder: "mdy" })).visits.k).toEqual(["2025-06-07"]);
  });

  test("is settled by one date, however late it comes", async () => {
    const { visits } = await read(log(...Array(20_000).fill("06/07/2025"), "13/07/2025"));
    expect(visits.k).toEqual(["2025-07-06", "2025-07-13"]);
  });

  test("must be the same throughout", async () => {
    await expect(read(log(...Array(20_000).fill("13/07/2025"), "07/14/2025"))).rejects.toThrow("line 20002");
  });

  test("a short year at the front is not taken for a day", async () => {
    await expect(read(log("25/03/05", "25/03/19"))).rejects.toThrow("day or the year first");
    expect((await read(log("14/03/25", "19/03/25"))).visits.k).toEqual(["2025-03-14", "2025-03-19"]);
  });
});

test("a time with an offset falls on the shop's own day", async () => {
  const file = "customer,date\nk,2025-01-31T23:30:00Z\n";
  expect(await read(file, { zone: "Asia/Tokyo" })).toMatchObject({ visits: { k: ["2025-02-01"] }, warnings: [] });
  expect((await read(file)).warnings).toEqual([expect.stringContaining("--zone")]);
});
