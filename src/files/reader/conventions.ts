import { Refusal } from "../../platform/errors.js";
import type { Rows } from "../tables/table.js";
import { type DecimalMark, possibleMarks } from "../values/amounts.js";
import { DATE_ORDERS, type DateOrder, needsOrder, parseDate } from "../values/dates.js";
import { quote } from "../values/text.js";
import { parseTime, parseTimeCell, splitDateAndTime } from "../values/times.js";
import type { Columns } from "./columns.js";
import type { HeadedTable } from "./header.js";
import type { ReadOptions } from "./options.js";

interface Example {
  line: number;
  text: string;
}

function quoteWithLine({ line, text }: Example): string {
  return `${quote(text)} on line ${line}`;
}

/** Narrows down the orders in which every date so far exists. */
class DateOrderFinder {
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
      const both = `${quoteWithLine(this.deciding ?? this.first)} and ${quoteWithLine({ line, text })}`;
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
  isUndecided(): boolean {
    return this.first !== undefined && this.candidates().length > 1;
  }

  /** Null if no date needs an order. */
  decide(usual: DateOrder | undefined): DateOrder | null {
    if (!this.first) return null;
    const [best, ...others] = this.candidates();
    if (others.every((order) => this.days[order].every((day, index) => day === this.days[best][index]))) return best;
    if (usual && this.possible.includes(usual)) return usual;
    const choice = this.candidates().map((order) => ({ d: "day", m: "month", y: "year" })[order[0]]);
    throw new Refusal(
      `Dates such as ${quoteWithLine(this.first)} could have the ${choice.join(" or the ")} first. Say which with --date-order dmy, mdy or ymd.`,
      "invalid",
      "file-date-order",
    );
  }

  /**
   * The orders still in the running. 15/03/26 could also be 26 March 2015, as could most such dates, so year-first is
   * dropped if it would spread the log over a longer time than another order does.
   */
  private candidates(): DateOrder[] {
    const span = (order: DateOrder): number =>
      this.days[order].reduce((a, b) => Math.max(a, b)) - this.days[order].reduce((a, b) => Math.min(a, b));
    const yearLast = this.possible.filter((order) => order !== "ymd");
    if (yearLast.length === 0 || !this.possible.includes("ymd")) return this.possible;
    return yearLast.some((order) => span(order) < span("ymd")) ? yearLast : this.possible;
  }
}

/** Looks for an amount that can be read with only one decimal mark. */
class DecimalMarkFinder {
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

/** How a table writes what could be read in more than one way. */
export interface Conventions {
  dateOrder: DateOrder | null;
  decimal: DecimalMark;
  /** Databases and spreadsheets often print a bare date with 00:00, which must not become the evening before. */
  midnightIsBareDate: boolean;
}

const TIMES_SAMPLED = 200;
const YEAR_FIRST = /^\d{3}/;

/** Undefined if these rows have no times. */
function mostlyMidnight({ cells }: Rows, { roles }: Columns): boolean | undefined {
  const { date: [date] = [], time: [time] = [] } = roles;
  const times = cells
    .slice(0, TIMES_SAMPLED)
    .flatMap((row) => parseTimeCell(row[time] ?? "") ?? parseTime(splitDateAndTime(row[date] ?? "")[1]) ?? []);
  return times.length > 0 ? times.filter(({ minute }) => minute === 0).length * 2 > times.length : undefined;
}

/** Learns a table's conventions from the rows as they come. It reads ahead only if those leave something undecided. */
export class ConventionLearner {
  private readonly dates = new DateOrderFinder();
  private readonly decimals = new DecimalMarkFinder();
  private midnightIsBareDate: boolean | undefined;
  private readAhead = false;

  constructor(
    private readonly headed: HeadedTable,
    private readonly options: ReadOptions,
  ) {
    this.decimals.mark = options.decimal;
  }

  /** The conventions in which to read these rows. */
  async learn(rows: Rows): Promise<Conventions> {
    const { table, columns } = this.headed;
    this.study(rows);
    if (this.isUndecided() && table.rereadable && !this.readAhead) {
      this.readAhead = true;
      for await (const more of this.headed.body()) {
        this.study(more);
        if (!this.isUndecided()) break;
      }
    }
    if (this.decimals.doubtful && !this.decimals.mark && table.sheet === null) {
      throw new Refusal(
        `In amounts such as ${quoteWithLine(this.decimals.doubtful)}, the point could mark decimals or thousands. ` +
          "Name the decimal mark with --decimal point or --decimal comma.",
        "invalid",
        "file-decimal",
      );
    }
    this.midnightIsBareDate ??= mostlyMidnight(rows, columns);
    return {
      dateOrder: this.options.dateOrder ?? this.dates.decide(columns.layout?.dateOrder),
      decimal: this.decimals.mark ?? "point",
      midnightIsBareDate: this.midnightIsBareDate ?? true,
    };
  }

  private isUndecided(): boolean {
    return this.dates.isUndecided() || (!this.decimals.mark && this.decimals.doubtful !== undefined);
  }

  private study({ cells, lines }: Rows): void {
    const { date: [date] = [], amount: [amount] = [] } = this.headed.columns.roles;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index][date] ?? "";
      if (!this.options.dateOrder && !YEAR_FIRST.test(cell)) this.dates.add(splitDateAndTime(cell)[0], lines[index]);
      if (amount !== undefined) this.decimals.add(cells[index][amount] ?? "", lines[index]);
    }
  }
}
