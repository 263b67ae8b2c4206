import { draftText } from "../campaigns/draft.js";
import { isHeldOut } from "../campaigns/holdout.js";
import { type Db, selectRows, sql, timestamp } from "../platform/database/sql.js";
import type { Campaign } from "../stores/campaign-settings.js";
import type { Store } from "../stores/store.js";
import { charge } from "../texts/allowance.js";
import type { Recipient } from "../texts/compose.js";

const REASON = "It fell due after the backup that was restored, and may have been sent.";

interface Gap {
  from: number;
  to: number;
  /** Whether the budget used in the gap is known, so that these texts need not be charged to it. */
  isBudgetKnown: boolean;
}

/**
 * Records as `unknown` each text that fell due between the backup and the restore and of which there is no record, so
 * that it is not sent again. It is dated now, the latest that it can have gone. Returns how many there are.
 */
export async function presumeSent(tx: Db, store: Store, { from, to, isBudgetKnown }: Gap): Promise<number> {
  if (!store.row.live) return 0;
  const presumed = { status: "unknown", reason: REASON, live: true, at: new Date(to), dueAt: null } as const;
  const notices = await tx.message.updateMany({
    where: { storeId: store.id, status: "queued", dueAt: { lte: new Date(to) } },
    data: presumed,
  });
  const due = await selectRows<Recipient & { kind: Campaign }>(
    tx,
    sql`SELECT c.id, c.phone, c.name, c.stamps, f."textCampaign" AS kind
        FROM "Forecast" f JOIN "Customer" c ON c.id = f."customerId"
        WHERE f."storeId" = ${store.id}::uuid AND f."textDueAt" <= ${timestamp(to)}::timestamp AND NOT EXISTS (
          SELECT FROM "Message" WHERE "customerId" = c.id AND marketing AND live
            AND status NOT IN ('unsent', 'dropped') AND at >= ${timestamp(from)}::timestamp)`,
  );
  const texts = due.map(({ kind, ...customer }) => ({
    ...presumed,
    ...(isHeldOut(store, customer.id) && { status: "held_out" as const, reason: null }),
    storeId: store.id,
    customerId: customer.id,
    phone: customer.phone,
    kind,
    marketing: true,
    segments: draftText(store, kind, customer, store.dayAt(to), false).segments,
  }));
  await tx.message.createMany({ data: texts });
  const unknown = texts.filter(({ status }) => status === "unknown");
  const segments = unknown.reduce((sum, text) => sum + text.segments, notices.count);
  if (!isBudgetKnown) await charge(tx, store, to, segments);
  return unknown.length + notices.count;
}
