import { z } from "zod";
import { settleReplies, UNDECIDED } from "../../customers/consent/holds.js";
import { isSuppressedAfter, readmit, stopTexts, unsuppress } from "../../customers/consent/opt-outs.js";
import { holdersOf, isChatAddress, standingField } from "../../customers/identities.js";
import { wakeRecompute } from "../../forecast/stale-marks.js";
import type { App } from "../../platform/app.js";
import { type Db, retryingRaces, selectRows, sql } from "../../platform/database/sql.js";
import { lockStores, type Store } from "../../stores/store.js";
import type { Inbound } from "../channels/channel.js";
import { channelOf } from "../channels/index.js";
import { queueNotice } from "../notices.js";
import { fileDoubtfulReply } from "./doubtful-replies.js";
import { intentOf } from "./reply-intent.js";

const writerRow = z.object({ id: z.int(), storeId: z.string(), standing: standingField });

/** Among stores that share a sender, a reply is meant for the one that texted the number last. */
async function findWriter(db: Db, storeIds: string[], phone: string): Promise<z.output<typeof writerRow> | undefined> {
  const [customer] = await selectRows(
    db,
    writerRow,
    sql`SELECT c.id, c."storeId", standing FROM "Store" s, LATERAL (SELECT * FROM (${holdersOf("address", sql`${phone}::text`)}) h LIMIT 1) c
        WHERE s.id = ANY(${storeIds}::uuid[])
        ORDER BY (SELECT max(at) FROM "Message" WHERE "customerId" = c.id AND sid IS NOT NULL) DESC NULLS LAST, c.id LIMIT 1`,
  );
  return customer;
}

async function hasConsented(db: Db, storeId: string, phone: string, since?: Date): Promise<boolean> {
  const ofNumber = [
    { customer: { storeId, phone } },
    { customer: { storeId, chat: phone }, phone },
    { customer: { storeId, identities: { some: { value: phone } } }, phone },
  ];
  return (await db.consentEvent.count({ where: { action: "granted", at: { gte: since }, OR: ofNumber } })) > 0;
}

/** Those of the stores whose owner has this number. An owner may be no customer, and so has no consent on record. */
async function ownedBy(db: Db, storeIds: string[], phone: string): Promise<string[]> {
  const where = { id: { in: storeIds }, settings: { path: ["ownerPhone"], equals: phone } };
  return (await db.store.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

async function isStopLifted(db: Db, store: Store, storeIds: string[], phone: string, at: Date): Promise<boolean> {
  if (await hasConsented(db, store.id, phone, at)) return true;
  const where = { storeId: { in: storeIds }, address: phone, intent: "start", at: { gt: at } };
  return phone === store.settings.ownerPhone && (await db.reply.count({ where })) > 0;
}

/** Files a reply for the owner and acts on it. The same reply may come by webhook and by polling, and counts once. */
export async function receiveReply(app: App, receiver: Store, inbound: Inbound): Promise<void> {
  const { sid, from: phone, at } = inbound;
  const channel = channelOf(phone);
  const body = inbound.body.replace(/[\0\p{Cs}]/gu, "");
  // The provider's own reading may add an opt-out, but not lift one: it takes a plain "yes" for START.
  const intent = inbound.isOptOut ? "stop" : intentOf(body);
  const needsAnswer = !inbound.isAnswered && !channel.answersItself?.(receiver, body);
  const storeIds = await channel.storesSharingSender(app.db, receiver);
  const now = app.clock.now();
  const act = { phone, at, source: "reply", wording: body };

  const file = async (tx: Db): Promise<number[]> => {
    const stores = await lockStores(app, tx, storeIds);
    const customer = await findWriter(tx, storeIds, phone);
    const store = stores.find(({ id }) => id === customer?.storeId) ?? receiver;
    const filed = await tx.reply.findFirst({ where: { storeId: { in: storeIds }, sid } });
    if (filed?.intent === "doubtful") {
      // A store may have come to share the sender, or to know the number, since it was filed.
      const undecided = await tx.reply.findFirst({ where: { storeId: { in: storeIds }, sid, ...UNDECIDED } });
      return undecided ? fileDoubtfulReply(tx, stores, undecided, now) : [];
    }
    if (filed) {
      // This store may not have shared the sender when it was filed, as while a token was being changed.
      const stillStands =
        filed.intent === "stop" &&
        !isChatAddress(phone) &&
        !(await isStopLifted(tx, receiver, storeIds, phone, filed.at));
      return stillStands ? stopTexts(tx, [receiver], { ...act, at: filed.at.getTime() }) : [];
    }
    // The provider still lists what an erased customer wrote, and after a restore that list is read again.
    const mayBeErased = !customer && (await isSuppressedAfter(tx, storeIds, phone, at));
    const content = mayBeErased ? { address: "", body: "" } : { address: phone, body };
    const reply = { storeId: store.id, sid, ...content, at: new Date(at) };
    if (intent === "doubtful" && !mayBeErased) return fileDoubtfulReply(tx, stores, reply, now);
    await tx.reply.create({ data: { ...reply, customerId: customer?.id, intent } });
    if (intent === "stop") return stopTexts(tx, stores, act);
    if (intent === "start") {
      await settleReplies(tx, { storeId: { in: storeIds }, address: phone, at: { lte: reply.at } }, "rejoined");
      // An owner who stopped their digest has no other way back.
      for (const id of await ownedBy(tx, storeIds, phone)) await unsuppress(tx, id, act);
    }
    if (!customer || customer.standing === "former") return [];
    if (intent === "start" && (await hasConsented(tx, store.id, phone))) {
      return [await readmit(app, tx, store, act, { confirm: needsAnswer })];
    }
    if (intent === "help" && needsAnswer && customer.standing === "main") {
      // One answer a day, so that two machines cannot talk each other through the budget.
      await queueNotice(
        tx,
        store.id,
        { kind: "help", key: `help ${customer.id} ${store.dayAt(now)}`, customerId: customer.id },
        now,
      );
    }
    return [];
  };
  wakeRecompute(app, await retryingRaces(() => app.db.$transaction(file)));
}
