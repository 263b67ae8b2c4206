import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { readConsent, readPhone } from "../../src/files/reader/person.js";
import { parseAmount, possibleMarks } from "../../src/files/values/amounts.js";
import { dateAndTimeReader, parseTimeCell } from "../../src/files/values/times.js";
import { CustomerKeys } from "../../src/files/visit-log.js";
import { formatDay } from "../../src/model/day.js";
import { toE164 } from "../../src/platform/phone.js";

fc.configureGlobal({ seed: 6, numRuns: 500 });

const DATES = {
  mdy: ["M/d/yyyy", "MM-dd-yy", "MMM d, yyyy", "EEEE, MMMM d, yyyy", "yyyy-MM-dd", "yyyyMMdd"],
  dmy: ["dd/MM/yyyy", "d.M.yy", "d MMM yyyy", "dd-MMM-yy", "yyyy/M/d", "yyyy年M月d日"],
  ymd: ["yy/MM/dd"],
};
const TIMES = [" HH:mm", "'T'HH:mm:ss", " h:mm a", ", hh:mm:ss a", " H時mm分", "'T'HH:mm:ss.SSS'Z'", " HH:mm:ss ZZZ"];

test("any moment survives any usual spelling", () => {
  const spellings = Object.entries(DATES).flatMap(([order, formats]) => formats.map((format) => ({ order, format })));
  const minutes = fc.integer({ min: 0, max: 99 * 365 * 1440 });
  fc.assert(
    fc.property(
      minutes,
      fc.constantFrom(...spellings),
      fc.constantFrom(...TIMES),
      (minute, { order, format }, time) => {
        const moment = DateTime.fromMillis(minute * 60_000, { zone: "utc", locale: "en-US" });
        const read = dateAndTimeReader(order, false);
        const day = Math.floor(minute / 1440);
        expect(read(moment.toFormat(format))).toEqual({ day, time: null });
        expect(read(moment.toFormat(format + time))).toMatchObject({ day, time: { minute: minute % 1440 } });
      },
    ),
  );
});

test.each([
  ["民國114年4月2日", null],
  ["1140402", null],
  ["令和7年4月2日(水)", null],
  ["R7.4.2", null],
  ["2025/4/2 下午 03:05:00", 905],
  ["2025/4/2 上午 12:05", 5],
  ["2025/04/02 25:30", 1530],
  ["April 2nd, 2025 at 3:05pm", 905],
  ["20250402150500", 905],
  ["45749.5", 720],
  ["1743595200", 720],
  ["1743595200000", 720],
])("%s is 2 April 2025", (text, minute) => {
  const read = dateAndTimeReader(null, false)(text);
  expect([formatDay(read.day), read.time?.minute ?? null]).toEqual(["2025-04-02", minute]);
});

test.each([
  "2025-02-29",
  "2025-13-01",
  "2025-04",
  "4/2",
  "0000-00-00",
  "2025-04-02 31:00",
  "2025-04-02 10:61",
  "12",
  "2 Foo 2025",
])("%s is no date", (text) => expect(dateAndTimeReader("dmy", false)(text)).toBeNull());

test.each([
  ["3 PM", 900],
  ["0930", 570],
  ["930", 570],
  ["0.5", 720],
  ["45749.25", 360],
  ["1899-12-30 09:30", 570],
  ["noonish", undefined],
])("the time %s", (text, minute) => expect(parseTimeCell(text)?.minute).toBe(minute));

test("any amount survives any locale's spelling, whichever mark is expected", () => {
  const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "zh-TW", "ja-JP", "pt-BR", "sv-SE");
  const style = fc.record({
    currency: fc.constantFrom("USD", "EUR", "TWD"),
    currencySign: fc.constantFrom("standard", "accounting"),
  });
  fc.assert(
    fc.property(
      fc.integer({ min: -2e9, max: 2e9 }),
      locales,
      style,
      fc.constantFrom("point", "comma"),
      (minor, locale, options, mark) => {
        const text = (minor / 100).toLocaleString(locale, { style: "currency", minimumFractionDigits: 2, ...options });
        expect(parseAmount(text, mark, 2), text).toBe(minor);
      },
    ),
  );
});

test("only three digits after one mark can be read both ways", () => {
  expect(["1,250", "1.250", "0.250", "12,50"].map(possibleMarks)).toEqual([
    ["point", "comma"],
    ["point", "comma"],
    ["point"],
    ["comma"],
  ]);
  expect([
    parseAmount("1,250", "point", 0),
    parseAmount("1,250", "comma", 3),
    parseAmount("1.005", "point", 2),
  ]).toEqual([1250, 1250, 101]);
  for (const text of ["NaN", "1,2,3", "5%", "(5", "99999999999", "2025-01-01"])
    expect(parseAmount(text, "point", 2)).toBeNull();
});

test("any spelling of a phone number is one customer, with or without a country", () => {
  const plans = fc.constantFrom(
    ["TW", "886", "0", "91", 7],
    ["JP", "81", "0", "90", 8],
    ["US", "1", "", "4152", 6],
    ["GB", "44", "0", "74", 8],
  );
  fc.assert(
    fc.property(
      plans,
      fc.stringMatching(/^\d{8}$/),
      fc.constantFrom("", " ", "-", "."),
      ([country, code, trunk, start, length], digits, gap) => {
        const number = start + digits.slice(0, length);
        const spaced = number.replace(/^(...)(...)/, `$1${gap}$2${gap}`);
        const wide = (trunk + number).replace(/\d/g, (digit) => "０１２３４５６７８９"[digit]);
        const phones = [trunk + spaced, `'+${code} ${spaced}`, number, `${number}.0`, code + number, wide].map(
          readPhone,
        );
        const keys = new CustomerKeys();
        expect(new Set(phones.map((phone) => keys.assignKey({ code: "", phone }))).size).toBe(1);
        expect(new Set(phones.map((phone) => toE164(phone, country)))).toEqual(new Set([`+${code}${number}`]));
      },
    ),
  );
});

test("a number in scientific notation is kept only if every digit is there", () => {
  expect(["8.86987654321E+11", "8.86988E+11", "000-000-0000", "n/a"].map(readPhone)).toEqual([
    "886987654321",
    null,
    "",
    "",
  ]);
});

test("only a plain yes is consent", () => {
  expect(["Yes", " TRUE ", "同意", "○"].map(readConsent)).toEqual([true, true, true, true]);
  expect(["no", "不同意", "unsubscribed", "x", "yes?", "-1", ""].map(readConsent)).toEqual([
    ...Array(6).fill(false),
    null,
  ]);
});

test("no text makes a reader throw", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."0123456789-/.:, TZapm年$(e+") }), (text) => {
      const day = dateAndTimeReader("mdy", false)(text)?.day ?? 0;
      expect(Number.isInteger(day) && Number.isInteger(parseAmount(text, "point", 2) ?? 0)).toBe(true);
    }),
  );
});
