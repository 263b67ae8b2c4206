import { DateTime } from "luxon";
import type { Db } from "../platform/database/sql.js";
import { CAMPAIGNS } from "../stores/campaign-settings.js";
import type { Store } from "../stores/store.js";
import { segmentsUsed } from "../texts/allowance.js";
import { draftText } from "./draft.js";

/** Stored worths are rounded and up to a week old, so a text must not fall short of its own. */
const SLACK = 0.95;

/** The least that a text must be worth, if the rest of the month's planned texts would outrun the budget. */
export async function budgetBar(db: Db, store: Store, now: number): Promise<number> {
  const { monthlyBudget, holdoutPercent, campaigns } = store.settings;
  if (!store.row.live || monthlyBudget === null) return 0;
  const anyone = { id: 1, phone: null, name: null, stamps: 0 };
  const lengths = CAMPAIGNS.filter((campaign) => campaigns[campaign].on).map(
    (campaign) => draftText(store, campaign, anyone, store.dayAt(now), false).segments,
  );
  const affordable = (monthlyBudget - (await segmentsUsed(db, store, now))) / Math.min(...lengths);
  const plans = Math.ceil(affordable / (1 - holdoutPercent / 100));
  if (!(plans > 0)) return 0;
  const monthEnd = DateTime.fromMillis(now, { zone: store.zone }).endOf("month").toJSDate();
  const [last, beyond] = await db.forecast.findMany({
    where: { storeId: store.id, textDueAt: { lte: monthEnd } },
    orderBy: { textWorth: "desc" },
    skip: plans - 1,
    take: 2,
    select: { textWorth: true },
  });
  return beyond ? (last.textWorth ?? 0) * SLACK : 0;
}
