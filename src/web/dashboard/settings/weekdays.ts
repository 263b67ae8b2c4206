import type { Settings } from "../../../stores/settings.js";
import { useFormat } from "../parts/format.js";

export type Weekday = Settings["digest"]["weekday"];

const INDEX: Record<Weekday, number> = { mon: 0, tue: 1, wed: 2, thu: 3, fri: 4, sat: 5, sun: 6 };

export function useWeekdayOptions(width: "short" | "long"): Record<string, string> {
  const format = useFormat();
  return Object.fromEntries(Object.entries(INDEX).map(([day, index]) => [day, format.weekday(index, width)]));
}
