import countryToCurrency from "country-to-currency";

export function currencyOf(country: string): string {
  return (countryToCurrency as Record<string, string>)[country.toUpperCase()] ?? "USD";
}

const NO_DECIMALS = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
const THREE_DECIMALS = "BHD IQD JOD KWD LYD OMR TND";

/**
 * How many decimals the currency's minor unit has: 2 for dollars, 0 for yen. These are ISO 4217's, as tills use.
 * Intl's answer differs between versions of Node and of browsers, which would put an amount a hundred times off.
 */
export function minorDigitsOf(currency: string): number {
  const code = currency.toUpperCase();
  if (NO_DECIMALS.includes(code)) return 0;
  return THREE_DECIMALS.includes(code) ? 3 : 2;
}

/** An estimate reads better in whole units. */
export function formatMoney(minorUnits: number, currency: string, language: string, precision?: "whole"): string {
  const digits = minorDigitsOf(currency);
  const shown = precision ? 0 : digits;
  return (minorUnits / 10 ** digits).toLocaleString(language, {
    style: "currency",
    currency,
    minimumFractionDigits: shown,
    maximumFractionDigits: shown,
    signDisplay: "negative",
  });
}
