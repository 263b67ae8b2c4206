import type { DateOrder } from "../values/dates.js";
import type { Role } from "./options.js";

export type Exclusion = "refunds" | "voids" | "other";

/** Leaves out the rows whose cell in one of `columns` is one of some words, or is filled with any but some words. */
export type Rule = { columns: string; as: Exclusion } & ({ is: string } | { isNot: string });

/** Lists are separated by commas, best first. Case, spaces and punctuation do not count. */
export interface Layout {
  name: string;
  /** The columns by which the layout is recognised. */
  marks: string;
  /** A role that is not given here goes by the usual names. */
  columns: Partial<Record<Role, string>>;
  rules?: Rule[];
  /** Used only if the dates themselves leave the order open. */
  dateOrder?: DateOrder;
}

export const LAYOUTS: Layout[] = [
  {
    name: "Square",
    marks: "Transaction ID, Event Type, Customer ID",
    columns: { code: "Customer ID", amount: "Net Sales, Total Collected, Gross Sales", receipt: "Transaction ID" },
  },
  {
    name: "Square customer directory",
    marks: "Square Customer ID",
    columns: { code: "Square Customer ID" },
  },
  {
    name: "Shopify",
    marks: "Name, Financial Status, Created at",
    columns: {
      receipt: "Name",
      date: "Created at",
      phone: "Phone, Billing Phone",
      name: "Billing Name",
      amount: "Total",
    },
  },
  {
    name: "Toast",
    marks: "Check Id, Opened Date",
    columns: {
      receipt: "Check Id",
      date: "Opened Date",
      time: "Opened Time",
      phone: "Customer Phone",
      name: "Customer",
      amount: "Total",
    },
    dateOrder: "mdy",
  },
  {
    name: "Loyverse",
    marks: "Receipt number, Receipt type, Customer contacts",
    columns: { receipt: "Receipt number", date: "Date", phone: "Customer contacts", amount: "Net sales" },
  },
  {
    name: "Smaregi",
    marks: "取引ID, 取引区分, 取消区分",
    columns: { receipt: "取引ID", date: "端末取引日時, 取引日時", code: "会員コード, 会員ID", amount: "合計" },
    rules: [{ columns: "取引区分", isNot: "1, 通常, 1:通常", as: "other" }],
    dateOrder: "ymd",
  },
];
