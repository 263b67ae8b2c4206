import { Refusal } from "../../platform/errors.js";
import type { Rows } from "../tables/table.js";
import type { DecimalMark } from "../values/amounts.js";
import type { DateOrder } from "../values/dates.js";
import { parseTime, parseTimeCell, splitDateAndTime } from "../values/times.js";
import type { Columns } from "./columns.js";
import { cite, DateOrderEvidence, DecimalEvidence } from "./evidence.js";
import type { HeadedTable } from "./header.js";
import type { ReadOptions } from "./options.js";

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

/** Learns a table's conventions from the rows as they come, and reads ahead only if those leave something open. */
export class ConventionLearner {
  private readonly dates = new DateOrderEvidence();
  private readonly decimals = new DecimalEvidence();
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
    if (this.isOpen() && table.rereadable && !this.readAhead) {
      this.readAhead = true;
      for await (const more of this.headed.body()) {
        this.study(more);
        if (!this.isOpen()) break;
      }
    }
    if (this.decimals.doubtful && !this.decimals.mark && table.sheet === null) {
      throw new Refusal(
        `In amounts such as ${cite(this.decimals.doubtful)}, the point could mark decimals or thousands. ` +
          "Name the decimal mark with --decimal point or --decimal comma.",
        "invalid",
        "file-decimal",
      );
    }
    this.midnightIsBareDate ??= mostlyMidnight(rows, columns);
    return {
      dateOrder: this.options.dateOrder ?? this.dates.settle(columns.layout?.dateOrder),
      decimal: this.decimals.mark ?? "point",
      midnightIsBareDate: this.midnightIsBareDate ?? true,
    };
  }

  private isOpen(): boolean {
    return this.dates.isOpen() || (!this.decimals.mark && this.decimals.doubtful !== undefined);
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
