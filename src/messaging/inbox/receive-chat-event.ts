import { changeCustomers } from "../../customers/change-customers.js";
import { addChatMember } from "../../customers/chat-members.js";
import { hasOptedOut, isSuppressedAfter, optOut, readmit } from "../../customers/consent/opt-outs.js";
import { findHolder } from "../../customers/identities.js";
import { wakeRecompute } from "../../forecast/stale-marks.js";
import type { App } from "../../platform/app.js";
import type { Db } from "../../platform/database/sql.js";
import { keyedHash, readShortCode } from "../../platform/tokens.js";
import { changeStore, type Store, withStoreLocked } from "../../stores/store.js";
import { termsIndexAt, termsOf } from "../../stores/terms.js";
import type { ChatEvent } from "../channels/channel.js";
import { queueNotice } from "../notices.js";
import { receiveReply } from "./receive-reply.js";

// What a customer does in a chat app. An event may come twice, or after a later one, so each counts at its own time.

/** By sending this, an owner shows which of the shop's friends they are. It changes with the owner. */
export function ownerCodeOf({ row, chat }: Store): string {
  const digest = keyedHash(row.salt, `owner ${chat?.addressPrefix} ${chat?.ownerAddress}`);
  return Buffer.from(digest, "base64url").toString("hex", 0, 5).toUpperCase();
}

/** At most one of each kind a day, so that neither a repeat nor a bored thumb uses up the budget. */
function answer(
  tx: Db,
  store: Store,
  { address, at, answerToken }: ChatEvent,
  kind: "invitation" | "confirmation" | "help",
  customerId: number,
  now: number,
): Promise<void> {
  const key = `${kind} ${keyedHash(store.row.salt, address)} ${store.dayAt(at)}`;
  return queueNotice(tx, store.id, { kind, key, customerId, address, answerToken }, now);
}

/** What a person may have done: asked to hear from the shop, or only written to it. */
type Approach = "asked" | "wrote";

/** After an opt-out or an erasure, only asking counts, and only if it came later. */
function isShutOut(db: Db, storeId: string, { address, at }: ChatEvent, approach: Approach): Promise<boolean> {
  return isSuppressedAfter(db, [storeId], address, approach === "asked" ? at - 1 : 0);
}

async function admit(app: App, storeId: string, event: ChatEvent, approach: Approach): Promise<void> {
  const isNew = async (db: Db): Promise<boolean> =>
    !(await findHolder(db, storeId, event.address)) && !(await isShutOut(db, storeId, event, approach));
  if (!(await isNew(app.db))) return;
  const name = await event.findName();
  await changeCustomers(app, storeId, async (tx, store, now) => {
    if (await isNew(tx)) await addChatMember(tx, store, event.address, name, now);
    return [];
  });
}

/** Asks for consent, unless they have given it. Someone who only writes is asked once. */
function invite(app: App, storeId: string, event: ChatEvent, approach: Approach): Promise<void> {
  return withStoreLocked(app, storeId, async (tx, store, now) => {
    const member = await findHolder(tx, storeId, event.address);
    if (member?.chat !== event.address || (await isShutOut(tx, storeId, event, approach))) return;
    if (await tx.customer.count({ where: { id: member.id, chatConsentAt: { not: null } } })) return;
    const theirs = { customerId: member.id, kind: "invitation" };
    // One that is still waiting goes as the answer to this.
    const waiting = await tx.message.updateMany({
      where: { ...theirs, status: "queued" },
      data: { at: new Date(now), dueAt: new Date(now), answerToken: event.answerToken },
    });
    const hasGone = { where: { ...theirs, status: { in: ["sending" as const, "accepted" as const] } } };
    if (waiting.count > 0 || (approach === "wrote" && (await tx.message.count(hasGone)))) return;
    await answer(tx, store, event, "invitation", member.id, now);
  });
}

/** This lifts no opt-out. Only their yes does. */
async function welcome(app: App, storeId: string, event: ChatEvent): Promise<void> {
  await admit(app, storeId, event, "asked");
  await invite(app, storeId, event, "asked");
}

/** What they agree to is the invitation that holds the button, however old it is. */
async function agree(app: App, storeId: string, event: ChatEvent, invitationId: string): Promise<void> {
  const { address, at } = event;
  const sent = { where: { id: invitationId, storeId, address, kind: "invitation" } };
  // A restore may have lost it, and with it the record of what they were shown.
  if (!(await app.db.message.count(sent))) return welcome(app, storeId, event);
  const agreed = await withStoreLocked(app, storeId, async (tx, store, now) => {
    const invitation = await tx.message.findFirst(sent);
    const customerId = invitation?.customerId;
    const repeat = { phone: address, action: "granted" as const, at: new Date(at) };
    if (!customerId || (await tx.consentEvent.count({ where: { customerId, ...repeat } }))) return [];
    const { capDays } = termsOf(store, termsIndexAt(store, invitation.at.getTime()));
    const terms = { wording: invitation.body, capDays };
    await readmit(app, tx, store, { phone: address, at, source: "chat" }, { confirm: false, terms });
    if (!(await hasOptedOut(tx, store, address))) await answer(tx, store, event, "confirmation", customerId, now);
    return [customerId];
  });
  wakeRecompute(app, agreed);
}

async function hear(app: App, store: Store, event: ChatEvent, body: string | null): Promise<void> {
  const { id: sid, address, at } = event;
  if (body !== null && readShortCode(body) === ownerCodeOf(store))
    return changeStore(app, store.id, { chat: { update: { ownerAddress: address } } });
  // Friends from before the shop was connected are known only once they write.
  await admit(app, store.id, event, "wrote");
  if (body !== null) await receiveReply(app, store, { sid, from: address, body, at, isAnswered: true });
  const reply = await app.db.reply.findUnique({ where: { storeId_sid: { storeId: store.id, sid } } });
  if (reply?.intent === "start") await welcome(app, store.id, event);
  else if (reply?.intent !== "doubtful") await invite(app, store.id, event, "wrote");
  const { customerId, intent } = reply ?? {};
  if (!customerId || (intent !== "help" && intent !== "start")) return;
  await withStoreLocked(app, store.id, async (tx, _store, now) => {
    if (await tx.customer.count({ where: { id: customerId, chatConsentAt: { not: null } } }))
      await answer(tx, store, event, intent === "help" ? "help" : "confirmation", customerId, now);
  });
}

export function receiveChatEvent(app: App, store: Store, event: ChatEvent): Promise<void> {
  const { act, address, at } = event;
  switch (act.type) {
    case "added":
      return welcome(app, store.id, event);
    case "agreed":
      return agree(app, store.id, event, act.invitationId);
    case "wrote":
      return hear(app, store, event, act.body);
    case "blocked":
      return optOut(app, store.id, { phone: address, at, source: "block" });
  }
}
