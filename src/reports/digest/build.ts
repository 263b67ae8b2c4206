import { valueCurrencyOf } from "../../customers/label.js";
import { closureQuestion } from "../../forecast/closure-question.js";
import type { Move } from "../../model/chain/moves.js";
import { churnReport } from "../../model/chain/report.js";
import type { Day } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import type { Language } from "../../stores/settings.js";
import type { Store } from "../../stores/store.js";
import { dataThrough, judgedOn } from "../../visits/coverage.js";
import { listAtRisk } from "../at-risk.js";
import { CENSUS } from "../census.js";
import { RESULTS } from "../results.js";
import { MOVES } from "../store-chain.js";
import { getOrMakeSummary, makeSummary } from "../summaries.js";
import type { Digest, DigestFigures, Week } from "./schema.js";
import { wordDigest } from "./view.js";
import { LAST_SEVEN_DAYS, reviewWeek } from "./week.js";

const MONTHS_AHEAD = 3;

function project(moves: Move[], asOf: Day): DigestFigures["projection"] {
  const { history, projection } = churnReport(moves, { asOf });
  const [base, ahead] = [history.at(-1), projection.slice(0, MONTHS_AHEAD).at(-1)];
  if (!base || !ahead) return null;
  return { baseMonth: base.month, base: base.active, month: ahead.month, active: ahead.activeWithArrivals };
}

/** Adds to a week how things stand now. */
async function withOutlook(
  app: App,
  store: Store,
  week: Week,
  summarise: typeof getOrMakeSummary,
): Promise<DigestFigures> {
  const now = app.clock.now();
  const { visitsVerdict, profitVerdict, extraVisits, profit } = await summarise(app, store, RESULTS);
  return {
    dataThrough: dataThrough(store, now) ?? undefined,
    closureQuestion: closureQuestion(store, store.dayAt(now)) ?? undefined,
    store: store.name,
    isDemo: store.row.sandbox,
    currency: valueCurrencyOf(store),
    costCurrency: store.settings.currency,
    ...week,
    slipping: (await summarise(app, store, CENSUS)).slipping,
    atRisk: await listAtRisk(app.db, store, now),
    projection: project(await summarise(app, store, MOVES.personal), judgedOn(store, store.dayAt(now))),
    results: { visitsVerdict, profitVerdict, extraVisits, profit },
  };
}

/** For the record, so from no summary that may be behind. */
export async function figuresOfWeekBefore(app: App, store: Store, end: Day): Promise<DigestFigures> {
  return withOutlook(app, store, await reviewWeek(app.db, store, end), makeSummary);
}

/** A digest of the seven days before today. It is neither stored nor sent. */
export async function currentDigest(app: App, store: Store, language?: Language): Promise<Digest> {
  const figures = await withOutlook(app, store, await getOrMakeSummary(app, store, LAST_SEVEN_DAYS), getOrMakeSummary);
  return { ...figures, view: wordDigest(figures, language ?? store.settings.language) };
}
