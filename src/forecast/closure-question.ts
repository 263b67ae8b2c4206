import { z } from "zod";
import { LONG_CLOSURE_DAYS } from "../model/closures.js";
import { type Day, formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import { found, Refusal } from "../platform/errors.js";
import { date } from "../platform/fields.js";
import { settingsSchema } from "../stores/settings.js";
import { changeStore, lockStore, type Store } from "../stores/store.js";
import { runsOf } from "./silences.js";
import { historyChanged } from "./stale-marks.js";

export const closureQuestionSchema = z
  .object({ from: date, to: date, isOngoing: z.boolean() })
  .nullable()
  .describe("Days that are taken for a closure, which the owner has not yet confirmed or denied");

export const closureAnswerSchema = z.strictObject({
  from: date.describe("As in the question"),
  wasShut: z.boolean(),
});

export type ClosureQuestion = z.output<typeof closureQuestionSchema>;

const ASKED_FOR_DAYS = 60;

/** The long closures that nobody declared, oldest first. One that carries on a declared one waits until it ends. */
function unansweredClosures(store: Store, today: Day): Day[][] {
  return runsOf(store.row.shutDays.filter((day) => !store.closureDays.has(day))).filter((days) => {
    const daysAgo = today - days[days.length - 1];
    const carriesOn = daysAgo === 1 && store.closureDays.has(days[0] - 1);
    return days.length >= LONG_CLOSURE_DAYS && daysAgo <= ASKED_FOR_DAYS && !carriesOn;
  });
}

/** The latest, if there are several. */
export function closureQuestion(store: Store, today: Day): ClosureQuestion {
  const days = unansweredClosures(store, today).at(-1);
  if (!days) return null;
  const last = days[days.length - 1];
  return { from: formatDay(days[0]), to: formatDay(last), isOngoing: last === today - 1 };
}

/** Yes declares the closure. No counts its days as absence, but whoever that makes overdue is not texted for it. */
export async function answerClosure(
  app: App,
  storeId: string,
  { from, wasShut }: z.output<typeof closureAnswerSchema>,
): Promise<void> {
  const now = app.clock.now();
  await app.db.$transaction(async (tx) => {
    const store = await lockStore(app, tx, storeId);
    const asked = unansweredClosures(store, store.dayAt(now)).find(([first]) => formatDay(first) === from);
    const days = found(asked, "question about a closure");
    if (wasShut) {
      const closures = [{ from, to: formatDay(days[days.length - 1]) }, ...store.settings.closures];
      if (!settingsSchema.shape.closures.safeParse(closures).success)
        throw new Refusal("The list of closures is full. Remove an old one first.", "conflict");
      const settings = { ...store.settings, closures };
      await changeStore(app, storeId, { settings, rebuildWanted: true, dailyDueAt: new Date(now) }, tx);
    } else {
      const shutDays = store.row.shutDays.filter((day) => !days.includes(day));
      const openDays = [...store.row.openDays, ...days];
      await changeStore(app, storeId, { shutDays, openDays, ...historyChanged(store, now) }, tx);
    }
  });
}
