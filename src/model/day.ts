/** A calendar date, as whole days since 1970-01-01. */
export type Day = number;

export const MS_PER_DAY = 86_400_000;

/** Reads YYYY-MM-DD; null when the text is not a date that exists. */
export function parseDay(text: string): Day | null {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text)) return null;
  const day = Date.parse(text) / MS_PER_DAY;
  return Number.isInteger(day) && formatDay(day) === text ? day : null;
}

export function formatDay(day: Day): string {
  return new Date(day * MS_PER_DAY).toISOString().slice(0, 10);
}

/** 0 is Monday and 6 is Sunday. */
export function weekdayOf(day: Day): number {
  return (((day + 3) % 7) + 7) % 7;
}
