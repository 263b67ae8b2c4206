import { Refusal } from "../../platform/errors.js";
import { type DecimalMark, possibleMarks } from "../values/amounts.js";
import { DATE_ORDERS, type DateOrder, needsOrder, parseDate } from "../values/dates.js";
import { quote } from "../values/text.js";

interface Example {
  line: number;
  text: string;
}

export function cite({ line, text }: Example): string {
  return `${quote(text)} on line ${line}`;
}

/** Narrows down the orders in which every date so far exists. */
export class DateOrderEvidence {
  private possible: DateOrder[] = [...DATE_ORDERS];
  private readonly seen = new Set<string>();
  private readonly days: Record<DateOrder, number[]> = { dmy: [], mdy: [], ymd: [] };
  private first: Example | undefined;
  private deciding: Example | undefined;

  add(text: string, line: number): void {
    if (this.seen.has(text) || !needsOrder(text)) return;
    const fitting = DATE_ORDERS.filter((order) => parseDate(text, order) !== null);
    if (fitting.length === 0) return;
    this.seen.add(text);
    this.first ??= { line, text };
    const left = this.possible.filter((order) => fitting.includes(order));
    if (left.length === 0) {
      const both = `${cite(this.deciding ?? this.first)} and ${cite({ line, text })}`;
      throw new Refusal(
        `The dates ${both} cannot be in the same order. Correct one, or name the right order with --date-order.`,
        "invalid",
        "file-date-order",
      );
    }
    if (left.length < this.possible.length) this.deciding = { line, text };
    this.possible = left;
    for (const order of left) this.days[order].push(parseDate(text, order) ?? 0);
  }

  /** Whether more rows could change the answer. */
  isOpen(): boolean {
    return this.first !== undefined && this.candidates().length > 1;
  }

  /** Null if no date needs an order. */
  settle(usual: DateOrder | undefined): DateOrder | null {
    if (!this.first) return null;
    const [best, ...others] = this.candidates();
    if (others.every((order) => this.days[order].every((day, index) => day === this.days[best][index]))) return best;
    if (usual && this.possible.includes(usual)) return usual;
    const choice = this.candidates().map((order) => ({ d: "day", m: "month", y: "year" })[order[0]]);
    throw new Refusal(
      `Dates such as ${cite(this.first)} could have the ${choice.join(" or the ")} first. Say which with --date-order dmy, mdy or ymd.`,
      "invalid",
      "file-date-order",
    );
  }

  /** Nearly any 15/03/26 could also be a date in 2015. That reading is dropped if it scatters the log over more years. */
  private candidates(): DateOrder[] {
    const span = (order: DateOrder): number =>
      this.days[order].reduce((a, b) => Math.max(a, b)) - this.days[order].reduce((a, b) => Math.min(a, b));
    const yearLast = this.possible.filter((order) => order !== "ymd");
    if (yearLast.length === 0 || !this.possible.includes("ymd")) return this.possible;
    return yearLast.some((order) => span(order) < span("ymd")) ? yearLast : this.possible;
  }
}

/** Looks for an amount that can be read with only one decimal mark. */
export class DecimalEvidence {
  mark: DecimalMark | undefined;
  /** The first amount like 1.250. One like 1,250 is no puzzle, since prices do not have three decimals after a comma. */
  doubtful: Example | undefined;

  add(text: string, line: number): void {
    if (this.mark || !/[.,]/.test(text)) return;
    const marks = possibleMarks(text);
    if (marks.length === 1) this.mark = marks[0];
    else if (marks.length === 2 && /\d\.\d/.test(text)) this.doubtful ??= { line, text };
  }
}
