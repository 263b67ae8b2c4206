import type { DecimalMark } from "../values/amounts.js";
import type { DateOrder } from "../values/dates.js";

/** The columns that a user can name, with what each holds. */
export const NAMED_COLUMNS = {
  customer: "who came: a member code or a phone number",
  code: "member codes, even if they look like phone numbers",
  phone: "phone numbers",
  name: "customers' names",
  date: "the date, with or without a time",
  time: "the time of day",
  amount: "the amount paid",
  receipt: "the receipt number that line items share",
} as const;

export type Role = keyof typeof NAMED_COLUMNS | "email" | "surname" | "consent";

export type ColumnOptions = { [R in Role as `${R}Column`]?: string };

export interface ReadOptions extends ColumnOptions {
  /** Times that carry an offset from UTC are moved to this zone. Without it they are taken as written. */
  zone?: string;
  /** Sets the size of the minor unit; hundredths without it. */
  currency?: string;
  encoding?: string;
  sheet?: string;
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
}
