import { narrow, quote, remembering, tidy, wordOf, words } from "../values/text.js";
import { CARD_NAMES, LAYOUTS, type Layout, USUAL_NAMES } from "./layouts.js";
import type { ColumnOptions, Role } from "./options.js";

const ROLES = [...Object.keys(USUAL_NAMES), "consent"] as Role[];
const IDENTITIES: Role[] = ["code", "customer", "phone", "email"];

/** A row taken as the header, and what each of its columns holds. */
export class Columns {
  readonly names: string[];
  readonly layout: Layout | undefined;
  /** Several columns may hold a phone number; the first that is filled counts. */
  readonly roles: Partial<Record<Role, number[]>> = {};
  /** Named by an option, and not in this row. */
  private readonly absent: Role[] = [];
  private readonly spellings: string[][];
  private readonly taken = new Set<number>();

  constructor(
    header: string[],
    private readonly options: ColumnOptions,
  ) {
    this.names = header.map(tidy);
    this.spellings = header.map(spellingsOf);
    this.layout = LAYOUTS.find(({ marks }) => marks.split(",").every((mark) => this.find(mark).length > 0));
    for (const role of ROLES) this.takeNamed(role);
    // If an option names the customer's column, do not guess at other columns that could identify the customer.
    const settled: Role[] = this.roles.customer ? ["code", "email"] : [];
    if (this.roles.code) settled.push("customer");
    const open = ROLES.filter((role) => !settled.includes(role) && !this.absent.includes(role));
    for (const role of open) this.take(role, this.layout?.columns[role]);
    for (const role of open) if (role !== "consent" && !this.layout?.columns[role]) this.take(role, USUAL_NAMES[role]);
    if (!this.roles.date && this.roles.time && !this.absent.includes("date")) this.move("time", "date");
    // Beside a better column these would mean something else, so they come last.
    if (!this.hasCustomer()) this.take("code", CARD_NAMES);
    if (!this.hasCustomer() && this.roles.name) this.roles.code = this.roles.name;
    if (!this.hasCustomer()) this.take("code", "code, id, key");
  }

  /** The columns that go by any name in the list, in the list's order. */
  find(list: string): number[] {
    const columnsNamed = (word: string): number[] =>
      this.spellings.flatMap((spellings, column) => (spellings.includes(word) ? [column] : []));
    return [...new Set(wordsOnce(list).flatMap(columnsNamed))];
  }

  hasCustomer(): boolean {
    return IDENTITIES.some((role) => this.roles[role]);
  }

  /** The header of each role's columns. */
  describe(): Partial<Record<Role, string>> {
    const named = (columns: number[]): string => columns.map((column) => this.names[column]).join(", ");
    return Object.fromEntries(Object.entries(this.roles).map(([role, columns]) => [role, named(columns)]));
  }

  /** Null if every column that the options name is here. */
  complaintAboutAbsent(): string | null {
    const [role] = this.absent;
    if (!role) return null;
    return `There is no column ${quote(this.options[`${role}Column`] ?? "")} (--${role}-column).`;
  }

  private takeNamed(role: Role): void {
    const name = this.options[`${role}Column`];
    if (name === undefined) return;
    const exact = this.names.indexOf(tidy(name));
    const column = exact >= 0 ? exact : this.spellings.findIndex(([whole]) => whole !== "" && whole === wordOf(name));
    if (column < 0) this.absent.push(role);
    else this.assign(role, [column]);
  }

  private take(role: Role, list: string | undefined): void {
    if (!list || this.roles[role]) return;
    const free = this.find(list).filter((column) => !this.taken.has(column));
    if (free.length > 0) this.assign(role, role === "phone" ? free : [free[0]]);
  }

  private assign(role: Role, columns: number[]): void {
    this.roles[role] = columns;
    for (const column of columns) this.taken.add(column);
  }

  private move(from: Role, to: Role): void {
    this.roles[to] = this.roles[from];
    delete this.roles[from];
  }
}

const wordsOnce = remembering(words);

/** "Amount (USD)" is also "Amount", and "日期 Date" is also either half. */
function spellingsOf(name: string): string[] {
  const text = narrow(name.slice(0, 200));
  const plain = wordOf(
    text.replace(/[([【].*[)\]】]/, "").replace(/[ _](?:usd|cad|eur|gbp|aud|jpy|twd|utc|local)$/i, ""),
  );
  const halves = /^([a-z]{3,})(\P{ASCII}{2,})$|^(\P{ASCII}{2,})([a-z]{3,})$/u.exec(plain)?.slice(1) ?? [];
  return [wordOf(text), plain, ...halves.filter(Boolean)];
}
