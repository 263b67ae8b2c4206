import { z } from "zod";
import { IS_CHAT_SUPPRESSED, IS_SUPPRESSED } from "../customers/consent/suppression.js";
import { CHURN_STATES } from "../model/churn-rule.js";
import { type Db, empty, epochMs, IN_BACKGROUND, type Sql, selectRows, sql } from "../platform/database/sql.js";
import { CAMPAIGNS } from "../stores/campaign-settings.js";
import { balanceSchema } from "../visits/card.js";
import { VISIT_HISTORY } from "../visits/counted-visits.js";

const day = z.int();
export const consentField = z.enum(["given", "none", "withdrawn"]);
const stateSince = z.object({ state: z.enum(CHURN_STATES), since: day });

const factsRow = z.object({
  id: z.int(),
  storeId: z.string(),
  storeRevision: z.int(),
  phone: z.string().nullable(),
  name: z.string().nullable(),
  ...balanceSchema.shape,
  /** At their number. */
  consent: consentField,
  chat: z.object({ address: z.string(), consent: consentField }).nullable(),
  agreedCapDays: z.int().nullable(),
  isOnHold: z.boolean(),
  failedTexts: z.int(),
  bookedDay: day.nullable(),
  leftDay: day.nullable(),
  /** Sorted and distinct. */
  days: z.array(z.number()),
  /** The total over the visit days that carry an amount, and how many those are. */
  spend: z.number(),
  pricedDays: z.int(),
  /** Whether any of their visits was posted. It is looked up only in a store that awaits files. */
  hasPosted: z.boolean(),

  staleVersion: z.int().nullable(),
  /** The earliest day whose visits changed since the stored forecast. */
  changedSince: day.nullable(),
  forecastRevision: z.int().nullable(),
  computedOn: day.nullable(),
  /** The latest stored state that those changes cannot have touched. */
  settled: stateSince.nullable(),
  plannedCampaign: z.enum(CAMPAIGNS).nullable(),
  /** For each campaign, when its latest text that counts was claimed, and until when a setback holds texts back. */
  texts: z
    .array(z.object({ campaign: z.string(), at: z.number().nullable(), retryAt: z.number().nullable() }))
    .nullable(),
});

export type StateSince = z.output<typeof stateSince>;
/** All that is stored of a customer that bears on their forecast, their state and their texts. */
export type CustomerFacts = z.output<typeof factsRow>;

function selectFacts(db: Db, ids: Sql, mark: Sql = empty): Promise<CustomerFacts[]> {
  // The LIMITs keep the planner to index probes, whatever it believes of the tables' sizes.
  return selectRows(
    db,
    factsRow,
    sql`
    SELECT c.id, c."storeId", s.revision AS "storeRevision", c.phone, c.name, c."stampsEarned", c."rewardsRedeemed",
      c."agreedCapDays", c."isOnHold", c."failedTexts", c."bookedDay", c."leftDay", history.*,
      CASE WHEN ${IS_SUPPRESSED} THEN 'withdrawn' WHEN c."consentAt" IS NULL THEN 'none' ELSE 'given' END AS consent,
      CASE WHEN c.chat IS NOT NULL THEN json_build_object('address', c.chat, 'consent',
        CASE WHEN ${IS_CHAT_SUPPRESSED} THEN 'withdrawn' WHEN c."chatConsentAt" IS NULL THEN 'none' ELSE 'given' END
      ) END AS chat,
      CASE WHEN s."awaitsFiles" THEN EXISTS (
        SELECT FROM "Visit" WHERE "customerId" = c.id AND "importId" IS NULL AND "undoneAt" IS NULL OFFSET 0
      ) ELSE true END AS "hasPosted",
      stale.version AS "staleVersion", stale."sinceDay" AS "changedSince",
      f.revision AS "forecastRevision", f."computedOn", f."textCampaign" AS "plannedCampaign",
      CASE WHEN f."stateSince" >= stale."sinceDay" THEN (
        SELECT json_build_object('state', "to", 'since', day) FROM "Transition"
        WHERE "customerId" = c.id AND day < stale."sinceDay" ORDER BY day DESC, id DESC LIMIT 1
      ) WHEN f.state IS NOT NULL THEN json_build_object('state', f.state, 'since', f."stateSince") END AS settled,
      CASE WHEN coalesce(c."consentAt", c."chatConsentAt") IS NOT NULL THEN (
        SELECT json_agg(texts) FROM (
          SELECT kind AS campaign, ${epochMs(`max("retryAt")`)} AS "retryAt",
            ${epochMs("max(at) FILTER (WHERE status NOT IN ('unsent', 'dropped'))")} AS at
          FROM "Message" m WHERE "customerId" = c.id AND marketing AND (m.live OR NOT s.live) GROUP BY kind
        ) texts
      ) END AS texts
    FROM unnest(${ids}) wanted(id)
    CROSS JOIN LATERAL (SELECT * FROM "Customer" WHERE id = wanted.id LIMIT 1) c
    CROSS JOIN LATERAL (
      SELECT id, revision, salt, live, "awaitedFiles" IS NOT NULL AS "awaitsFiles" FROM "Store" WHERE id = c."storeId" LIMIT 1
    ) s
    LEFT JOIN LATERAL (SELECT * FROM "Stale" WHERE "customerId" = c.id LIMIT 1) stale ON true
    LEFT JOIN LATERAL (SELECT * FROM "Forecast" WHERE "customerId" = c.id LIMIT 1) f ON true
    CROSS JOIN LATERAL (${VISIT_HISTORY}) history`,
    mark,
  );
}

export function loadFacts(db: Db, ids: readonly number[]): Promise<CustomerFacts[]> {
  return selectFacts(db, sql`${ids}::int[]`);
}

/** Passes over those whose forecast is up to date. */
export function loadStaleFacts(db: Db, ids: readonly number[]): Promise<CustomerFacts[]> {
  return selectFacts(
    db,
    sql`ARRAY(SELECT "customerId" FROM "Stale" WHERE "customerId" = ANY(${ids}::int[]))`,
    IN_BACKGROUND,
  );
}
