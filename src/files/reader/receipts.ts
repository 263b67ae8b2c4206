import { MS_PER_DAY } from "../../model/day.js";
import { MINUTE } from "../../platform/clock.js";
import type { Rows } from "../tables/table.js";
import { MAX_AMOUNT, parseAmount } from "../values/amounts.js";
import { narrow, remembering, wordOf, words } from "../values/text.js";
import type { Columns } from "./columns.js";
import type { Conventions } from "./conventions.js";
import type { HeadedTable } from "./header.js";
import { type Exclusion, RECEIPT_TOTALS, TOTAL_ROW, USUAL_RULES } from "./layouts.js";
import { personReader } from "./person.js";
import type { Person, Sale, SaleTime, Tally } from "./sale.js";
import { saleTimeReader, type WallClock } from "./sale-time.js";

const TOTAL_WORDS = words(TOTAL_ROW);

function exclusionReader(columns: Columns): (row: string[]) => Exclusion | undefined {
  const tests = [...USUAL_RULES, ...(columns.layout?.rules ?? [])].flatMap((rule) => {
    const listed = words("is" in rule ? rule.is : rule.isNot);
    const applies = remembering((cell) => wordOf(cell) !== "" && listed.includes(wordOf(cell)) === "is" in rule);
    return columns.find(rule.columns).map((column) => ({ column, applies, as: rule.as }));
  });
  return (row: string[]): Exclusion | undefined => tests.find(({ column, applies }) => applies(row[column] ?? ""))?.as;
}

/** The receipt whose line items are being read. `sale` is null if it was left out or rejected. */
interface OpenReceipt {
  id: string;
  row: string[];
  sale: Sale | null;
  firstAmount: number | null;
}

/** Turns the rows of one table into sales, folding a receipt's line items into one. */
export class ReceiptReader {
  private readonly readPerson: (row: string[]) => Person | string;
  private readonly readExclusion: (row: string[]) => Exclusion | undefined;
  private readonly amountIsReceiptTotal: boolean;
  private readonly sameOnEachLine: number[];
  private readSaleTime!: (row: string[]) => SaleTime | string;
  private readAmount!: (cell: string) => number | null;
  private conventions = "";
  private open: OpenReceipt | null = null;
  private sales: Sale[] = [];

  constructor(
    private readonly headed: HeadedTable,
    private readonly tally: Tally,
    private readonly minorDigits: number,
    private readonly wallClock: WallClock | undefined,
  ) {
    const { columns } = headed;
    const { amount = [], date = [], code = [], customer = [], phone = [], email = [] } = columns.roles;
    this.readPerson = personReader(columns);
    this.readExclusion = exclusionReader(columns);
    this.amountIsReceiptTotal = columns.find(RECEIPT_TOTALS).includes(amount[0]);
    this.sameOnEachLine = [...date, ...code, ...customer, ...phone, ...email];
  }

  /** The sales that these rows complete. */
  read({ cells, lines }: Rows, conventions: Conventions): Sale[] {
    if (JSON.stringify(conventions) !== this.conventions) {
      this.conventions = JSON.stringify(conventions);
      this.readSaleTime = saleTimeReader(this.headed, conventions, this.wallClock);
      this.readAmount = remembering((cell) => parseAmount(cell, conventions.decimal, this.minorDigits));
    }
    this.sales = [];
    for (let index = 0; index < cells.length; index++) this.readRow(cells[index], lines[index]);
    return this.sales;
  }

  /** The last sale, which no later row has closed. */
  end(): Sale[] {
    this.sales = [];
    this.close();
    return this.sales;
  }

  private readRow(row: string[], line: number): void {
    const { columns, table } = this.headed;
    if (row.length > columns.names.length && table.sheet === null && row.slice(columns.names.length).some(narrow)) {
      this.tally.reject(line, "The row has more cells than the header. A value with the separator in it needs quotes.");
      return;
    }
    const id = columns.roles.receipt ? narrow(row[columns.roles.receipt[0]] ?? "") : "";
    const { open } = this;
    if (open && id === open.id && this.continues(open, row)) {
      const exclusion = this.readExclusion(row);
      if (open.sale) {
        if (exclusion) this.tally.leftOut[exclusion]++;
        else this.addLineItem(open, open.sale, this.readAmountOrWarn(row, line));
        return;
      }
      // A receipt whose first line was left out or rejected loses its other lines too. The exception is a first line
      // that was one voided item: the next item with a price of its own then starts the sale.
      if (!this.readExclusion(open.row) || exclusion || this.amountIsReceiptTotal || !this.readAmountOrWarn(row, line))
        return;
    }
    if (row.every((cell) => cell === "")) return;
    this.close();
    const sale = this.readSale(row, line);
    if (id) this.open = { id, row, sale, firstAmount: sale?.amount ?? null };
    else if (sale) this.finish(sale);
  }

  /** Receipt numbers come round again, so a line must also agree on the date and the customer, or leave them out. */
  private continues(open: OpenReceipt, row: string[]): boolean {
    return this.sameOnEachLine.every((column) => !row[column]?.trim() || row[column] === open.row[column]);
  }

  private addLineItem(open: OpenReceipt, sale: Sale, amount: number | null): void {
    if (amount === null || (this.amountIsReceiptTotal && amount === open.firstAmount)) return;
    sale.amount = Math.min((sale.amount ?? 0) + amount, MAX_AMOUNT);
  }

  private readSale(row: string[], line: number): Sale | null {
    const { tally } = this;
    const when = this.readSaleTime(row);
    if (typeof when === "string" && this.isFillerRow(row)) return null;
    const exclusion = this.readExclusion(row);
    const person = this.readPerson(row);
    if (exclusion) tally.leftOut[exclusion]++;
    else if (typeof person === "string") tally.reject(line, person);
    else if (!person.code && !person.phone) tally.leftOut.anonymous++;
    else if (typeof when === "string") tally.reject(line, when);
    else {
      const { day, minute, instant } = when;
      if (!this.wallClock && instant !== null && instant === day * MS_PER_DAY + Math.round((minute ?? 0) * MINUTE)) {
        tally.doubt(line, "the time is in UTC. Give --zone, so that each visit falls on the shop's own day.");
      }
      return { line, person, day, minute, instant, amount: this.readAmountOrWarn(row, line) };
    }
    return null;
  }

  /** An empty row, a total, a note, or the header again where two exports were joined. */
  private isFillerRow(row: string[]): boolean {
    const { names, roles } = this.headed.columns;
    const [date] = roles.date ?? [];
    const filled = row.map(wordOf).filter(Boolean);
    const dateCell = wordOf(row[date] ?? "");
    if (filled.length === 0 || dateCell === wordOf(names[date])) return true;
    return !/\d/.test(dateCell) && (filled.some((word) => TOTAL_WORDS.includes(word)) || /^# /.test(row[0]));
  }

  private readAmountOrWarn(row: string[], line: number): number | null {
    const column = this.headed.columns.roles.amount;
    const cell = column && row[column[0]];
    if (!cell) return null;
    const amount = this.readAmount(cell);
    if (amount === null && wordOf(cell)) this.tally.doubt(line, "the amount cannot be read, so the visit has none.");
    return amount;
  }

  private close(): void {
    if (this.open?.sale) this.finish(this.open.sale);
    this.open = null;
  }

  private finish(sale: Sale): void {
    if (sale.amount !== null && sale.amount < 0) this.tally.leftOut.refunds++;
    else this.sales.push(sale);
  }
}
