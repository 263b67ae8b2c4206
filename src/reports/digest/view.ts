import { CHURN_STATES, type ChurnState } from "../../model/churn-rule.js";
import type { Estimate } from "../../model/statistics.js";
import { formatMoney } from "../../platform/money.js";
import type { Language } from "../../stores/settings.js";
import type { DigestFigures, DigestSection, DigestView } from "./schema.js";
import { DIGEST_WORDS } from "./words/index.js";
import type { DigestWords, Range } from "./words/words.js";

/** A digest's figures, with the words and the ways of writing numbers and dates of one language. */
class Writer {
  readonly words: DigestWords;

  constructor(
    readonly figures: DigestFigures,
    private readonly language: Language,
  ) {
    this.words = DIGEST_WORDS[language];
  }

  readonly count = (figure: number): string => (Math.round(figure) || 0).toLocaleString(this.language);

  readonly money = (amount: number): string => formatMoney(amount, this.figures.costCurrency, this.language, "whole");

  value(stake: number): string {
    return this.figures.currency ? this.money(stake) : this.words.visits(Math.round(stake));
  }

  dates(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
    return new Intl.DateTimeFormat(this.language, { ...options, timeZone: "UTC" });
  }

  date(text: string): string {
    return this.dates({ month: "short", day: "numeric" }).format(new Date(text));
  }

  weekday(index: number): string {
    // 1 January 2024 was a Monday.
    return this.dates({ weekday: "long" }).format(Date.UTC(2024, 0, 1 + index));
  }

  month(text: string): string {
    return this.dates({ month: "long" }).format(new Date(text));
  }

  get headline(): string {
    const { count, valueAtStake } = this.figures.slipping;
    return count === 0 ? this.words.nobodySlipping : this.words.slipping(count, this.value(valueAtStake));
  }
}

function rangeOf({ value, low, high }: Estimate, write: (figure: number) => string): Range {
  return { value: write(value), low: write(low), high: write(high) };
}

function atRiskSection(writer: Writer): DigestSection | null {
  const { words, figures } = writer;
  if (figures.atRisk.length === 0) return null;
  const customers = figures.atRisk.map((customer) => {
    const { customerId, label, every, usualWeekday, daysAway, visitDays, actionDate } = customer;
    return {
      customerId,
      label,
      value: writer.value(customer.valueAtStake),
      reason: words.reason(every, usualWeekday === null ? null : writer.weekday(usualWeekday), daysAway, visitDays),
      action: words.actions[customer.action].replace("{date}", actionDate ? writer.date(actionDate) : ""),
    };
  });
  return { title: words.titles.atRisk, customers, lines: [words.atStakeMeans] };
}

function weekSection({ words, figures, count }: Writer): DigestSection {
  const { states, statesBefore, changes } = figures;
  const movedTo = (state: ChurnState): number =>
    changes.reduce((sum, change) => sum + (change.to === state ? change.count : 0), 0);
  const joined = changes.reduce((sum, change) => sum + (change.from === null ? change.count : 0), 0);
  const cameBack = changes
    .filter(({ from, to }) => ["dormant", "churned", "left"].includes(from ?? "") && !["churned", "left"].includes(to))
    .reduce((sum, change) => sum + change.count, 0);
  const signed = (change: number): string => (change > 0 ? "+" : change < 0 ? "−" : "±") + count(Math.abs(change));
  const rows = CHURN_STATES.filter((state) => states[state] + statesBefore[state] > 0).map((state) => [
    words.states[state],
    count(states[state]),
    signed(states[state] - statesBefore[state]),
  ]);
  const lines = [words.traffic(figures.visits, figures.visitsBefore)];
  if (rows.length === 0) return { title: words.titles.week, lines };
  lines.push(words.moves(count(joined), count(movedTo("dormant")), count(cameBack), count(movedTo("churned"))));
  if (states.dormant > figures.slipping.count) lines.push(words.slippingMeans);
  return { title: words.titles.week, table: { head: words.tableHead, rows }, lines };
}

function projectionSection(writer: Writer): DigestSection {
  const { words, figures, count } = writer;
  const { projection } = figures;
  const line = projection
    ? words.projection(
        writer.month(projection.baseMonth),
        count(projection.base),
        writer.month(projection.month),
        rangeOf(projection.active, count),
      )
    : words.noProjection;
  return { title: words.titles.projection, lines: [line] };
}

function forecastsSection({ words, figures: { forecasts }, count }: Writer): DigestSection {
  const lines = [forecasts ? words.forecasts(count(forecasts.expected), count(forecasts.came)) : words.noForecasts];
  if (forecasts?.likely) lines.push(words.likely(count(forecasts.likely), count(forecasts.likelyCame)));
  return { title: words.titles.forecasts, lines };
}

function textsSection({ words, figures, count, money }: Writer, language: Language): DigestSection {
  const { texts, results, isDemo, costCurrency } = figures;
  const { visitsVerdict, profitVerdict, extraVisits, profit } = results;
  const cost = texts.cost ? formatMoney(texts.cost, costCurrency, language) : null;
  const lines = [
    words.sent(count(texts.sent), cost, count(texts.failed), count(texts.optOuts)),
    texts.previews > 0 && words.previews(count(texts.previews)),
    texts.heldOut > 0 && words.heldOut(count(texts.heldOut)),
    words.visitsVerdicts[visitsVerdict],
    extraVisits && words.extraVisits(rangeOf(extraVisits, count)),
    (profitVerdict === "pays" || profitVerdict === "loses") && words.profitVerdicts[profitVerdict],
    profit && words.profit(rangeOf(profit, money)),
    isDemo && words.simulated,
  ];
  return { title: words.titles.texts, lines: lines.filter((line) => typeof line === "string") };
}

function tabletsSection(writer: Writer): DigestSection | null {
  const { words, figures } = writer;
  const lines = figures.quietTablets.map(({ name, lastVisit }) => words.quietTablet(name, writer.date(lastVisit)));
  return lines.length > 0 ? { title: words.titles.tablets, lines } : null;
}

function dataSection(writer: Writer): DigestSection | null {
  const { words, figures } = writer;
  if (!figures.dataThrough) return null;
  const date = writer.dates({ dateStyle: "medium" }).format(new Date(figures.dataThrough));
  return { title: words.titles.data, lines: [words.dataThrough(date)] };
}

function closureSection(writer: Writer): DigestSection | null {
  const { words, figures } = writer;
  if (!figures.closureQuestion) return null;
  const { from, to } = figures.closureQuestion;
  return { title: words.titles.closure, lines: [words.closureQuestion(writer.date(from), writer.date(to))] };
}

/** The one wording of a digest, which the email, the dashboard and the command each lay out. */
export function wordDigest(figures: DigestFigures, language: Language): DigestView {
  const writer = new Writer(figures, language);
  const sections = [
    dataSection(writer),
    closureSection(writer),
    // A dead tablet makes everyone look absent, so it is told before anything that it may have caused.
    tabletsSection(writer),
    atRiskSection(writer),
    weekSection(writer),
    projectionSection(writer),
    forecastsSection(writer),
    textsSection(writer, language),
  ];
  return {
    language,
    title: writer.words.title(figures.store),
    period: writer.words.period(writer.date(figures.from), writer.date(figures.to), figures.to.slice(0, 4)),
    headline: writer.headline,
    sections: sections.filter((section) => section !== null),
  };
}

/** The sentences of the SMS, which names no customer. */
export function wordShortDigest(figures: DigestFigures, language: Language): string[] {
  const writer = new Writer(figures, language);
  const { short } = writer.words;
  const { visits, slipping, quietTablets, dataThrough } = figures;
  return [
    dataThrough ? short.visitsThrough(visits, writer.date(figures.to)) : short.visits(visits),
    slipping.count > 0 ? short.slipping(slipping.count, writer.value(slipping.valueAtStake)) : "",
    quietTablets.length > 0 ? short.quietTablet : "",
  ];
}
