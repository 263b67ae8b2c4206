import type { Day } from "../../model/day.js";
import { Refusal } from "../../platform/errors.js";

export interface SaleTime {
  /** The visit day: a time before 04:00 belongs to the evening before. */
  day: Day;
  /** Minutes on the wall clock since the midnight that begins `day`, so 01:30 that night is 1530; null for a bare date. */
  minute: number | null;
  /** Milliseconds since 1970, where the file gives an offset from UTC. */
  instant: number | null;
}

/** Who a row is about, as written. What the row does not say is empty. */
export interface Person {
  /** A member code, or an email address in its place. */
  code: string;
  /** A column called just "customer" may hold phone numbers or, beside a column of those, names that people share. */
  codeMayBe: "phone" | "name" | null;
  phone: string;
  name: string;
  consent: boolean | null;
}

/** One receipt of one customer. */
export interface Sale extends SaleTime {
  line: number;
  person: Person;
  /** In the currency's minor unit. */
  amount: number | null;
}

export interface RejectedRow {
  line: number;
  reason: string;
}

/** Rows that are sound, but are no visit of a known customer. */
export interface LeftOut {
  anonymous: number;
  refunds: number;
  voids: number;
  /** Cash put in the till, and other entries that are not sales. */
  other: number;
}

const EXAMPLES = 5;

/** What became of the rows read so far, apart from the sales. */
export class Tally {
  readonly leftOut: LeftOut = { anonymous: 0, refunds: 0, voids: 0, other: 0 };
  rejected = 0;
  readonly firstRejected: RejectedRow[] = [];
  /** Set from a workbook's second sheet on, where a row's number alone would not find it. */
  sheet: string | null = null;
  private readonly notes: string[] = [];
  /** The first of each kind of doubt, with how many rows share it. */
  private readonly doubts = new Map<string, { line: number; rows: number }>();
  private fresh: RejectedRow[] = [];

  reject(line: number, reason: string): void {
    const row = { line, reason: this.sheet === null ? reason : `${reason} (Sheet "${this.sheet}")` };
    if (++this.rejected <= EXAMPLES) this.firstRejected.push(row);
    this.fresh.push(row);
  }

  /** The rows rejected since the last call. */
  takeRejected(): RejectedRow[] {
    const { fresh } = this;
    this.fresh = [];
    return fresh;
  }

  /** Notes something that the user should know about a row that is not rejected. */
  doubt(line: number, what: string): void {
    const known = this.doubts.get(what);
    if (known) known.rows++;
    else this.doubts.set(what, { line, rows: 1 });
  }

  /** A file whose every row was rejected is bad input, not an empty log. */
  refuseIfNothingRead(sales: number): void {
    const [first] = this.firstRejected;
    if (sales === 0 && first)
      throw new Refusal(
        `No row of the file could be used. Line ${first.line}: ${first.reason}`,
        "invalid",
        "file-rows",
      );
  }

  warn(note: string): void {
    this.notes.push(note);
  }

  warnings(): string[] {
    const doubts = [...this.doubts].map(
      ([what, { line, rows }]) => `Line ${line}${rows > 1 ? ` and ${rows - 1} more` : ""}: ${what}`,
    );
    return [...this.notes, ...doubts];
  }
}
