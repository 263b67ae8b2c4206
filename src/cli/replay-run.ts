import { Stepper } from "../../workers/stepper.js";
import { type LoggedVisit, replay } from "../operations/replay/replay.js";
import { openApp } from "../platform/app.js";
import { ManualClock } from "../platform/clock.js";
import { Refusal } from "../platform/errors.js";
import { parseInput } from "../platform/fields.js";
import { BARE_DATE_MINUTE, instantOf } from "../platform/local-time.js";
import { newStoreSchema } from "../stores/create-store.js";
import { streamVisits } from "./file-options.js";
import { printJson, progress } from "./output.js";
import type { ReplayCommandOptions } from "./replay.js";
import { formatReplay } from "./replay-text.js";

export async function runReplay(file: string, options: ReplayCommandOptions): Promise<void> {
  const { name, zone, country, from, model, trade = null, cutoff = null, currency } = options;
  if (!zone || !country) throw new Refusal("A replay needs --zone and --country, such as America/Toronto and CA.");
  const settings = { model, trade, cutoffDays: cutoff, ...(currency ? { currency: currency.toUpperCase() } : {}) };
  const store = parseInput(newStoreSchema, { name, zone, country, settings });

  const log: LoggedVisit[] = [];
  for await (const visits of streamVisits(file, options)) {
    for (const { key, day, minute, instant, amount } of visits) {
      log.push({ customer: key, day, amount, at: instant ?? instantOf(day, minute ?? BARE_DATE_MINUTE, zone) });
    }
  }

  const clock = new ManualClock(0);
  const app = await openApp({ storage: { mode: "embedded", folder: null }, logLevel: "warn" }, clock);
  const stepper = new Stepper(app, clock);
  try {
    const stage = { app, clock, runTo: (time: number): Promise<void> => stepper.runTo(time) };
    const report = await replay(stage, log, { store, from, onProgress: progress("Replaying") });
    if (options.json) printJson(report);
    else console.log(formatReplay(report, options.all ?? false));
  } finally {
    await stepper.stop();
    await app.close();
  }
}
