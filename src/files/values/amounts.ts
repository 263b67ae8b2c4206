import { narrow } from "./text.js";

export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** The largest amount that the database holds, in minor units. */
export const MAX_AMOUNT = 2 ** 31 - 1;

// Shift_JIS shows the yen sign as a backslash.
const CURRENCY =
  /[A-Z]{0,3}\p{Sc}[A-Z]{0,2}|\b[A-Z]{3}\b|^[A-Z]{3}|(?<=\d)[A-Z]{3}$|^(?:NT|RM|Rp|Rs\.?)|kr\.?|zł|Kč|[元円圓塊\\]/gu;
const SIGNED = /^(?<before>[-−–▲△(+]?)(?<digits>[\d.,'’]*\d[.,]?)(?<exponent>[eE][-+]?\d{1,2})?(?<after>[-)]?)$/;
/** A whole part grouped in threes, or in India's twos, and then any decimals. */
const WITH_MARK: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’]\d{2,3})*[,'’]\d{3})(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’]\d{3})+)(?:,(\d*))?$/,
};

function partsOf(cell: string): Record<string, string | undefined> {
  return (cell.length <= 40 && SIGNED.exec(narrow(cell).replace(CURRENCY, "").replaceAll(" ", ""))?.groups) || {};
}

/** The decimal marks with which the cell is a number: both for 1,234 and for 12, one for 4,50. */
export function possibleMarks(cell: string): DecimalMark[] {
  const { digits, exponent } = partsOf(cell);
  if (exponent) return [digits?.includes(",") ? "comma" : "point"];
  return DECIMAL_MARKS.filter((mark) => digits !== undefined && WITH_MARK[mark].test(digits));
}

/** In minor units, or null if the cell is no amount. `mark` settles only what could be read both ways. */
export function parseAmount(cell: string, mark: DecimalMark, minorDigits: number): number | null {
  const { before, digits, exponent, after } = partsOf(cell);
  if (digits === undefined || (before === "(") !== (after === ")")) return null;
  const number = WITH_MARK[mark].exec(digits) ?? WITH_MARK[mark === "point" ? "comma" : "point"].exec(digits);
  if (!number) return null;
  // The point is moved in the text, since 1.005 * 100 is 100.49999999999999.
  const shift = minorDigits + Number(exponent?.slice(1) ?? 0);
  const minor = Math.round(Number(`0${number[1].replace(/\D/g, "")}.${number[2] ?? ""}e${shift}`));
  if (minor > MAX_AMOUNT) return null;
  return (after || (before && before !== "+")) && minor > 0 ? -minor : minor;
}
