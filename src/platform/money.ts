/** How many decimals the currency's minor unit has: 2 for dollars, 0 for yen. */
export function minorDigitsOf(currency: string): number {
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 0;
}

/** An estimate reads better in whole units. */
export function formatMoney(minorUnits: number, currency: string, language: string, precision?: "whole"): string {
  const amount = minorUnits / 10 ** minorDigitsOf(currency);
  return amount.toLocaleString(language, { style: "currency", currency, maximumFractionDigits: precision && 0 });
}
