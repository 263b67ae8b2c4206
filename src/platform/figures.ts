/** To the nearest whole, in English: 12,345. */
export function formatCount(count: number): string {
  return Math.round(count).toLocaleString("en");
}

/** 0.1234 is "12.3%". */
export function formatPercent(share: number, decimals = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}
