import { type CountryCode, getCountryCallingCode } from "libphonenumber-js";
import { z } from "zod";
import { TRADES } from "../model/presets.js";
import { Refusal } from "../platform/errors.js";
import { date, dayOf, line, money, timeOfDay, weekday, within } from "../platform/fields.js";
import { currencyOf } from "../platform/money.js";
import { toE164 } from "../platform/phone.js";
import { CAMPAIGNS, campaignSchema, defaultCampaigns } from "./campaign-settings.js";
import { rulesFor } from "./country-rules.js";
import { regionsOf } from "./holidays.js";
import { LONGEST, RANGES } from "./setting-limits.js";

export const LANGUAGES = ["en", "zh-TW", "ja"] as const;
export type Language = (typeof LANGUAGES)[number];

const LONGEST_CLOSURE_DAYS = 366;

const closure = z
  .strictObject({ from: date, to: date })
  .refine(({ from, to }) => from <= to, { error: "must not end before it starts", abort: true })
  .refine(({ from, to }) => dayOf(to) - dayOf(from) < LONGEST_CLOSURE_DAYS, {
    error: "must not last more than a year",
    when: ({ issues }) => issues.length === 0,
  });

export const settingsSchema = z.strictObject({
  language: z.enum(LANGUAGES),
  trade: z.enum(TRADES).nullable(),
  currency: z.enum(Intl.supportedValuesOf("currency"), "must be an ISO 4217 code such as USD"),
  region: line(10).nullable().describe("A state or province, such as ON, for its public holidays"),
  card: z.strictObject({ size: within(RANGES.cardSize).int(), reward: line(LONGEST.reward).nullable() }),

  model: z.enum(["default", "classic"]),
  usualCycleDays: within(RANGES.usualCycleDays).nullable().describe("The owner's own 'usually every N days'"),
  cutoffDays: z.number().min(1).max(365).nullable().describe("The uncertainty filter; null for the model's default"),
  leadDays: within(RANGES.leadDays).int().describe("How much earlier to text customers who book ahead"),

  hours: z
    .strictObject({ weekdays: z.array(weekday).max(7), from: timeOfDay, to: timeOfDay })
    .refine(({ from, to }) => from < to, "must end after they start"),
  closedWeekdays: z.array(weekday).max(6),
  closures: z.array(closure).max(200),
  capDays: within(RANGES.capDays).int().describe("The least time between two marketing texts to a customer"),
  holdoutPercent: within(RANGES.holdoutPercent).int(),
  monthlyBudget: within(RANGES.monthlyBudget).int().nullable().describe("In SMS segments"),
  campaigns: z.record(z.enum(CAMPAIGNS), campaignSchema),
  consentWording: line(LONGEST.consentWording)
    .nullable()
    .describe("Null for the standard wording in the store's language"),
  footer: line(LONGEST.footer).nullable().describe("Added to every marketing text, such as a postal address"),

  segmentCost: z.number().min(0).max(1e6).nullable().describe("In the currency's minor unit; may be a fraction"),
  typicalSpend: money.nullable(),
  marginPercent: within(RANGES.marginPercent),

  ownerEmail: z.email().max(254).nullable(),
  ownerPhone: line(LONGEST.ownerPhone).nullable(),
  digest: z.strictObject({ weekday, time: timeOfDay }),
  digestBySms: z.boolean().describe("Also text a short digest to the owner's phone"),
});

export type Settings = z.output<typeof settingsSchema>;

/** Any of the settings, each given whole, except that campaigns may be given one field at a time. */
export const settingsChangeSchema = settingsSchema
  .extend({ campaigns: z.partialRecord(z.enum(CAMPAIGNS), campaignSchema.partial()) })
  .partial();

export type SettingsChange = z.output<typeof settingsChangeSchema>;

const LANGUAGE_BY_COUNTRY: Partial<Record<CountryCode, Language>> = { TW: "zh-TW", HK: "zh-TW", MO: "zh-TW", JP: "ja" };

/** Rough list prices in the local minor unit, until the owner enters their own. */
const SEGMENT_COST_BY_CURRENCY: Record<string, number> = { USD: 1.3, CAD: 2, GBP: 4.5, TWD: 270, JPY: 14 };

export function defaultSettings(country: CountryCode, ownCurrency?: string): Settings {
  const currency = ownCurrency ?? currencyOf(country);
  return {
    language: LANGUAGE_BY_COUNTRY[country] ?? "en",
    trade: null,
    currency,
    region: null,
    card: { size: 10, reward: null },
    model: "default",
    usualCycleDays: null,
    cutoffDays: null,
    leadDays: 0,
    hours: { weekdays: ["mon", "tue", "wed", "thu", "fri", "sat"], from: "10:00", to: "17:00" },
    closedWeekdays: [],
    closures: [],
    capDays: 14,
    holdoutPercent: 10,
    monthlyBudget: null,
    campaigns: defaultCampaigns(),
    consentWording: null,
    footer: null,
    segmentCost: SEGMENT_COST_BY_CURRENCY[currency] ?? null,
    typicalSpend: null,
    marginPercent: 50,
    ownerEmail: null,
    ownerPhone: null,
    digest: { weekday: "mon", time: "06:00" },
    digestBySms: false,
  };
}

export function callingCodeOf(country: CountryCode): string {
  return `+${getCountryCallingCode(country)}`;
}

function checkHours({ hours }: Settings, country: CountryCode): void {
  const law = rulesFor(callingCodeOf(country));
  if (hours.from < law.from || hours.to > law.to) {
    throw new Refusal(
      `hours: texts in ${country} must keep between ${law.from} and ${law.to}.`,
      "invalid",
      "unlawful-hours",
    );
  }
  if (law.noSundays && hours.weekdays.includes("sun")) {
    throw new Refusal(`hours: texts in ${country} must not go on Sundays.`, "invalid", "unlawful-hours");
  }
}

export function changedSettings(settings: Settings, change: SettingsChange, country: CountryCode): Settings {
  const campaigns = { ...settings.campaigns };
  for (const name of CAMPAIGNS) campaigns[name] = { ...campaigns[name], ...change.campaigns?.[name] };
  const changed = { ...settings, ...change, campaigns };
  checkHours(changed, country);
  const regions = change.region ? Object.keys(regionsOf(country)) : [];
  if (change.region && !regions.includes(change.region)) {
    throw new Refusal(`region: ${country} has ${regions.join(", ") || "no regions with holidays of their own"}.`);
  }
  return { ...changed, ownerPhone: changed.ownerPhone && toE164(changed.ownerPhone, country) };
}

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function withDefaults(stored: unknown, defaults: unknown): unknown {
  if (!isGroup(stored) || !isGroup(defaults)) return stored === undefined ? defaults : stored;
  return Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, withDefaults(stored[key], value)]));
}

/** A setting that was added after the store last saved its own gets the default, however deep it lies. */
export function readSettings(stored: unknown, country: CountryCode): Settings {
  return withDefaults(stored, defaultSettings(country)) as Settings;
}
