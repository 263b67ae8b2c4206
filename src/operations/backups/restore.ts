import { dirname, resolve } from "node:path";
import { z } from "zod";
import { isHeldOut } from "../../campaigns/holdout.js";
import { draftText } from "../../campaigns/wording.js";
import { loadFacts } from "../../forecast/facts.js";
import { addresseeOf } from "../../messaging/addressee.js";
import { charge } from "../../messaging/budget.js";
import { channelsInUse } from "../../messaging/channels/index.js";
import { queueConfirmations } from "../../messaging/notices.js";
import { recordMessages } from "../../messaging/outbox.js";
import type { App } from "../../platform/app.js";
import type { Backup } from "../../platform/database/backup-file.js";
import { saveBackup } from "../../platform/database/backup-folder.js";
import { LONG_TRANSACTION, PROCESS_NAME } from "../../platform/database/database.js";
import { SCHEMA_LOCK } from "../../platform/database/migrate.js";
import { countRow, type Db, selectRows, sql, timestamp } from "../../platform/database/sql.js";
import { found, Refusal } from "../../platform/errors.js";
import { LOST_SECRETS, type SealedPart, sealStoredSecrets } from "../../platform/secrets/sealed-fields.js";
import { skipMissedDigests } from "../../reports/digest/issue.js";
import { CAMPAIGNS } from "../../stores/campaign-settings.js";
import { changeStore, lockStore, REFRESH_ALL, type Store } from "../../stores/store.js";
import { carryAccess, carryConsent, carryHolds, carryTexts, carryWithdrawals, sharedStores } from "./carry-over.js";
import { type Entry, journalPath, readJournal, selectEntries } from "./journal.js";
import { FORMER, loadBackup } from "./load.js";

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
  await queueConfirmations(tx, store.id);
  const notices = await tx.message.updateManyAndReturn({
    where: { storeId: store.id, status: "queued", dueAt: { lte: new Date(to) } },
    data: presumed,
    select: { channel: true },
  });
  const due = await selectRows(
    tx,
    z.object({ id: z.int(), kind: z.enum(CAMPAIGNS) }),
    sql`SELECT c.id, f."textCampaign" AS kind
        FROM "Forecast" f JOIN "Customer" c ON c.id = f."customerId"
        WHERE f."storeId" = ${store.id}::uuid AND f."textDueAt" <= ${timestamp(to)}::timestamp AND NOT EXISTS (
          SELECT FROM "Message" WHERE "customerId" = c.id AND marketing AND live
            AND status NOT IN ('unsent', 'dropped') AND at >= ${timestamp(from)}::timestamp)`,
  );
  const facts = new Map(
    (
      await loadFacts(
        tx,
        due.map(({ id }) => id),
      )
    ).map((customer) => [customer.id, customer]),
  );
  const texts = due.map(({ id, kind }) => {
    const customer = found(facts.get(id), "customer");
    const { channel, segments } = draftText(store, kind, customer, store.dayAt(to), false);
    return {
      ...presumed,
      ...(isHeldOut(store, id) && { status: "held_out" as const, reason: null }),
      storeId: store.id,
      customerId: id,
      address: addresseeOf(store, customer).address,
      channel,
      kind,
      marketing: true,
      segments,
    };
  });
  await recordMessages(tx, texts);
  const unknown = texts.filter(({ status }) => status === "unknown");
  for (const channel of isBudgetKnown ? [] : channelsInUse(store)) {
    const isOwn = (text: { channel: string }): boolean => text.channel === channel.name;
    const units = unknown.filter(isOwn).reduce((sum, text) => sum + text.segments, notices.filter(isOwn).length);
    await charge(tx, store, channel, to, units);
  }
  return unknown.length + notices.length;
}

const PAUSED_BY_RESTORE = "A backup was restored. Check the data, then resume the texts.";

export interface Restored {
  madeAt: string;
  stores: { id: string; name: string; customers: number; visits: number; lostSecrets: SealedPart[] }[];
  /** A backup of the data that was here, if there was any. */
  replacedData: string | null;
  /** False if neither that data nor a journal told of these stores. */
  isLaterKnown: boolean;
  /** Of these three, how many came about after the backup. */
  optOuts: number;
  erasures: number;
  unknownTexts: number;
}

/** A running server would go on with what it remembers. The embedded folder's lock has already seen to that. */
async function refuseIfInUse(db: Db): Promise<void> {
  const [others] = await selectRows(
    db,
    countRow,
    sql`
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
      AND starts_with(application_name, ${PROCESS_NAME}) AND application_name <> current_setting('application_name')`,
  );
  if (others.count > 0)
    throw new Refusal("Regulars is running on this database. Stop every server and worker, then restore.", "conflict");
}

async function readJournals(app: App, backup: Backup): Promise<Entry[]> {
  const beside = dirname(resolve(backup.path));
  const folders = new Set([beside, app.config.backups?.folder ?? beside]);
  return (await Promise.all([...folders].map((folder) => readJournal(journalPath(folder))))).flat();
}

/** Makes the restored data safe to carry on from. */
async function mend(app: App, tx: Db, backup: Backup): Promise<Omit<Restored, "madeAt" | "replacedData">> {
  const [from, to] = [Date.parse(backup.header.createdAt), app.clock.now()];
  const storeIds = new Set((await tx.store.findMany({ select: { id: true } })).map(({ id }) => id));
  const shared = await sharedStores(tx);
  await sealStoredSecrets(app.secrets, tx);
  await carryAccess(tx);
  await carryTexts(tx, from);
  await carryHolds(tx, to);
  await skipMissedDigests(tx, to);

  let unknownTexts = 0;
  for (const id of storeIds) {
    await changeStore(app, id, { ...REFRESH_ALL, alertDueAt: null }, tx);
    const store = await lockStore(app, tx, id);
    unknownTexts += await presumeSent(tx, store, { from, to, isBudgetKnown: shared.includes(id) });
    if (store.row.sandbox) continue;
    const pausedReason = [PAUSED_BY_RESTORE, ...store.lostSecrets.map((part) => LOST_SECRETS[part])].join(" ");
    await changeStore(app, id, { pausedReason, historyThrough: store.dayAt(to) }, tx);
  }

  const later = [...(await selectEntries(tx, `${FORMER}.`)), ...(await readJournals(app, backup))];
  const entries = later.filter(({ storeId }) => storeIds.has(storeId));
  const carried = await carryConsent(app, tx, entries);
  await carryWithdrawals(tx, to);
  const stores: Restored["stores"] = [];
  for (const { id, name } of await tx.store.findMany({ orderBy: { createdAt: "asc" } })) {
    const where = { storeId: id };
    stores.push({
      id,
      name,
      customers: await tx.customer.count({ where }),
      visits: await tx.visit.count({ where: { ...where, matchedTo: null } }),
      lostSecrets: (await lockStore(app, tx, id)).lostSecrets,
    });
  }
  return { stores, isLaterKnown: shared.length > 0 || entries.length > 0, ...carried, unknownTexts };
}

/** Replaces all data with the backup's, in one transaction, after saving what was there. */
export async function restoreBackup(app: App, backup: Backup): Promise<Restored> {
  await refuseIfInUse(app.db);
  const { backups } = app.config;
  const now = app.clock.now();
  const hasData = (await app.db.store.count()) > 0;
  const replacedData =
    backups && hasData ? await saveBackup(app.database.pool, backups.folder, "before-restore", now) : null;
  const outcome = await app.db.$transaction(async (tx) => {
    // A server that starts meanwhile waits for this lock.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${SCHEMA_LOCK})`;
    await refuseIfInUse(tx);
    return loadBackup(tx, backup, now, () => mend(app, tx, backup));
  }, LONG_TRANSACTION);
  await app.database.maintain();
  return { madeAt: backup.header.createdAt, replacedData, ...outcome };
}
