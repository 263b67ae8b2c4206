import countryToCurrency from "country-to-currency";

export function currencyOf(country: string): string {
  return (countryToCurrency as Record<string, string>)[country.toUpperCase()] ?? "USD";
}
