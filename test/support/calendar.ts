import { DateTime } from "luxon";

export const ZONE = "America/New_York";

/** A wall-clock time such as "2026-03-02 09:00". */
export const local = (text, zone = ZONE) => DateTime.fromISO(text.replace(" ", "T"), { zone }).toMillis();
export const wallClock = (time, zone = ZONE) => DateTime.fromMillis(time, { zone }).toFormat("yyyy-MM-dd HH:mm");

/** A number in Washington, which keeps New York's time. */
export const phone = (index) => `+1202555${String(101 + index).padStart(4, "0")}`;

/** Each test starts on this Friday evening. */
export const START = "2026-05-01 18:30";

/** The last of these ten Fridays is START's day. */
export const FRIDAYS = Array.from({ length: 10 }, (_, week) =>
  DateTime.fromISO("2026-02-27").plus({ weeks: week }).toISODate(),
);
