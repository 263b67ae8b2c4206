import { parsePhoneNumberFromString } from "libphonenumber-js";
import { ZONES_BY_PREFIX } from "../generated/zones-by-prefix.js";
import { type Day, weekdayOf } from "../model/day.js";
import { MINUTE } from "../platform/clock.js";
import { minuteOf, WEEKDAYS } from "../platform/fields.js";
import { instantOf, isZone } from "../platform/local-time.js";
import { type CountryRules, rulesFor } from "../stores/country-rules.js";
import { publicHolidays } from "../stores/holidays.js";
import type { Store } from "../stores/store.js";

/** From one time up to, but not including, another. */
export interface Span {
  from: number;
  until: number;
}

interface Place {
  zone: string;
  country: string | undefined;
  rules: CountryRules;
}

/** With less of the hours left than this, a text would arrive too late or expire. */
const LEAST_TIME_LEFT = MINUTE;

function overlap(these: Span[], those: Span[]): Span[] {
  return these
    .flatMap((a) => those.map((b) => ({ from: Math.max(a.from, b.from), until: Math.min(a.until, b.until) })))
    .filter(({ from, until }) => from < until);
}

function spansIn(store: Store, { zone, country, rules }: Place, day: Day): Span[] {
  const { hours, region } = store.settings;
  const weekday = WEEKDAYS[weekdayOf(day)];
  if (!hours.weekdays.includes(weekday) || (rules.noSundays && weekday === "sun")) return [];
  const ownRegion = country === store.country ? (region ?? undefined) : undefined;
  if (country && publicHolidays(country, day, day, ownRegion).length > 0) return [];
  const span = (from: string, to: string): Span => ({
    from: instantOf(day, minuteOf(from), zone),
    until: instantOf(day, minuteOf(to), zone),
  });
  const { from, to, pause } = rules;
  return overlap([span(hours.from, hours.to)], pause ? [span(from, pause.from), span(pause.to, to)] : [span(from, to)]);
}

/** When a store may text one group of numbers: within its hours in its own zone, and in each zone they may be in. */
export class SendHours {
  private readonly spansByDay = new Map<Day, Span[]>();

  constructor(
    private readonly store: Store,
    private readonly recipientPlaces: Place[],
  ) {}

  /** The first stretch of the store's `day` that is open at or after `notBefore`. */
  openingOn(day: Day, notBefore: number): Span | null {
    const span = this.spansOn(day).find(({ from, until }) => Math.max(from, notBefore) <= until - LEAST_TIME_LEFT);
    return span ? { from: Math.max(span.from, notBefore), until: span.until } : null;
  }

  private spansOn(day: Day): Span[] {
    let spans = this.spansByDay.get(day);
    if (!spans) {
      const { store } = this;
      const home = { zone: store.zone, country: store.country, rules: rulesFor(store.callingCode) };
      // Far away, the same hours belong to the day before or after.
      const around = (place: Place): Span[] => [day - 1, day, day + 1].flatMap((near) => spansIn(store, place, near));
      spans = this.recipientPlaces.map(around).reduce(overlap, spansIn(store, home, day));
      this.spansByDay.set(day, spans);
    }
    return spans;
  }
}

function knownPrefixOf(phone: string): string {
  let prefix = phone.startsWith("+") ? phone.slice(1, 10) : "";
  while (prefix && !ZONES_BY_PREFIX[prefix]) prefix = prefix.slice(0, -1);
  return prefix;
}

function placesOf(phone: string, prefix: string): Place[] {
  const country = parsePhoneNumberFromString(phone)?.country;
  const zones = ZONES_BY_PREFIX[prefix]?.split("&") ?? [];
  return zones.filter(isZone).map((zone) => ({ zone, country, rules: rulesFor(phone) }));
}

const hoursByStore = new WeakMap<Store, Map<string, SendHours>>();

export function sendHours(store: Store, phone: string | null): SendHours {
  const byPrefix = hoursByStore.get(store) ?? new Map<string, SendHours>();
  hoursByStore.set(store, byPrefix);
  const prefix = phone ? knownPrefixOf(phone) : "";
  const hours = byPrefix.get(prefix) ?? new SendHours(store, phone ? placesOf(phone, prefix) : []);
  byPrefix.set(prefix, hours);
  return hours;
}
