import { getCountries } from "libphonenumber-js";
import type { Language } from "../../../stores/settings.js";

/** Empty in a browser that does not know which zones a country has. */
function knownZones(country: string): string[] {
  const locale: Intl.Locale & { getTimeZones?: () => string[] | undefined } = new Intl.Locale("und", {
    region: country,
  });
  return locale.getTimeZones?.() ?? [];
}

export function deviceZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** The device's clock says more about where the shop is than its language does. */
export function likelyCountry(): string {
  const [countries, zone] = [getCountries(), deviceZone()];
  const { region } = new Intl.Locale(navigator.language).maximize();
  return countries.find((code) => knownZones(code).includes(zone)) ?? countries.find((code) => code === region) ?? "US";
}

export function countryOptions(language: Language): Record<string, string> {
  const names = new Intl.DisplayNames(language, { type: "region" });
  const named = getCountries().map((code) => [code, names.of(code) ?? code]);
  return Object.fromEntries(named.sort((a, b) => a[1].localeCompare(b[1], language)));
}

export function zoneOptions(country: string, language: Language): Record<string, string> {
  const known = knownZones(country);
  if (known.length === 0) return Object.fromEntries(Intl.supportedValuesOf("timeZone").map((zone) => [zone, zone]));
  return Object.fromEntries(
    known.map((timeZone) => {
      const parts = new Intl.DateTimeFormat(language, { timeZone, timeZoneName: "longGeneric" }).formatToParts();
      const name = parts.find(({ type }) => type === "timeZoneName")?.value;
      return [timeZone, `${timeZone.split("/").at(-1)?.replaceAll("_", " ")} · ${name}`];
    }),
  );
}
