import { useMemo } from "react";
import { formatDay } from "../../../model/day.js";
import { formatMoney, minorDigitsOf } from "../../../platform/money.js";
import { useLanguage } from "../../shared/language.js";
import { useSession } from "./session.js";

/** 5 January 1970. */
const A_MONDAY = 4;

/** Numbers, money and dates as this shop writes them, in its own time zone wherever the reader is. */
export class Format {
  constructor(
    private readonly locale: string,
    private readonly zone: string,
    private readonly currency: string,
  ) {}

  number(value: number, decimals = 0): string {
    return value.toLocaleString(this.locale, { maximumFractionDigits: decimals, signDisplay: "negative" });
  }

  percent(share: number): string {
    return share.toLocaleString(this.locale, { style: "percent", signDisplay: "negative" });
  }

  /** A forecast is never certain, however it rounds. */
  chance(chance: number): string {
    if (chance < 0.01) return `<${this.percent(0.01)}`;
    return chance > 0.99 ? `>${this.percent(0.99)}` : this.percent(chance);
  }

  money(minorUnits: number): string {
    const isWhole = minorUnits % 10 ** minorDigitsOf(this.currency) === 0;
    return formatMoney(minorUnits, this.currency, this.locale, isWhole ? "whole" : undefined);
  }

  /** For estimates, where cents would claim too much. */
  roughMoney(minorUnits: number): string {
    return formatMoney(minorUnits, this.currency, this.locale, "whole");
  }

  /** These take a date such as 2026-05-01, or a time with its offset. */
  date(when: string): string {
    return this.moment(when, { month: "short", day: "numeric" });
  }

  weekdayDate(when: string): string {
    return this.moment(when, { weekday: "short", month: "short", day: "numeric" });
  }

  longDate(when: string): string {
    return this.moment(when, { weekday: "long", month: "long", day: "numeric" });
  }

  yearDate(when: string): string {
    return this.moment(when, { dateStyle: "medium" });
  }

  dateTime(when: string): string {
    return this.moment(when, { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  }

  yearDateTime(when: string): string {
    return this.moment(when, { dateStyle: "medium", timeStyle: "short" });
  }

  /** Takes a month such as 2026-05. */
  month(month: string): string {
    return this.moment(`${month}-01`, { year: "numeric", month: "short" });
  }

  /** 0 is Monday. */
  weekday(index: number, width: "short" | "long" = "long"): string {
    return this.moment(formatDay(A_MONDAY + index), { weekday: width });
  }

  private moment(when: string, options: Intl.DateTimeFormatOptions): string {
    return new Date(when).toLocaleString(this.locale, { ...options, timeZone: when.includes("T") ? this.zone : "UTC" });
  }
}

export function useFormat(): Format {
  const language = useLanguage();
  const { country, zone, currency } = useSession().store;
  return useMemo(
    () => new Format(language === "en" ? `en-${country}` : language, zone, currency),
    [language, country, zone, currency],
  );
}
