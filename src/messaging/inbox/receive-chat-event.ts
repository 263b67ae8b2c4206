import { changeCustomers } from "../../customers/change-customers.js";
import { addChatMember } from "../../customers/chat-members.js";
import { hasOptedOut, optOut, readmit, unsuppress } from "../../customers/consent/opt-outs.js";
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

/** By sending this, an owner shows which of the shop's friends they are. Its use changes it. */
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
  const key = `${kind} in chat ${customerId} ${store.dayAt(at)}`;
  return queueNotice(tx, store.id, { kind, key, customerId, address, answerToken }, now);
}

/** Whoever has opted out since, or was erased, does not come back by an old event. */
async function admit(app: App, { id }: Store, event: ChatEvent): Promise<void> {
  const { address } = event;
  if ((await findHolder(app.db, id, address)) || (await hasOptedOut(app.db, { id }, address))) return;
  const name = await event.findName();
  await changeCustomers(app, id, async (tx, store, now) => {
    if (!(await findHolder(tx, id, address)) && !(await hasOptedOut(tx, store, address)))
      await addChatMember(tx, store, address, name, now);
    return [];
  });
}

/** Asks for consent, unless they have answered. Without `again`, only if they were never asked. */
function invite(app: App, storeId: string, event: ChatEvent, { again }: { again: boolean }): Promise<void> {
  return withStoreLocked(app, storeId, async (tx, store, now) => {
    const member = await findHolder(tx, storeId, event.address);
    if (member?.chat !== event.address || (await hasOptedOut(tx, store, event.address))) return;
    const hasAgreed = { id: member.id, chatConsentAt: { not: null } };
    const status = { notIn: ["dropped" as const, "failed" as const] };
    const asked = { customerId: member.id, kind: "invitation", status };
    if ((await tx.customer.count({ where: hasAgreed })) || (!again && (await tx.message.count({ where: asked }))))
      return;
    await answer(tx, store, event, "invitation", member.id, now);
  });
}

/** Adding the shop again lifts a block, but is no consent. */
async function welcome(app: App, store: Store, event: ChatEvent): Promise<void> {
  await withStoreLocked(app, store.id, (tx) => unsuppress(tx, store.id, { phone: event.address, at: event.at }));
  await admit(app, store, event);
  await invite(app, store.id, event, { again: true });
}

/** What they agree to is the invitation that holds the button, however old it is. */
async function agree(app: App, storeId: string, event: ChatEvent, invitationId: string): Promise<void> {
  const { address, at } = event;
  const agreed = await withStoreLocked(app, storeId, async (tx, store, now) => {
    const invitation = await tx.message.findFirst({
      where: { id: invitationId, storeId, address, kind: "invitation" },
    });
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
  await admit(app, store, event);
  if (body !== null) await receiveReply(app, store, { sid, from: address, body, at, isAnswered: true });
  const reply = await app.db.reply.findUnique({ where: { storeId_sid: { storeId: store.id, sid } } });
  if (reply?.intent === "start") await welcome(app, store, event);
  else if (reply?.intent !== "doubtful") await invite(app, store.id, event, { again: false });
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
      return welcome(app, store, event);
    case "agreed":
      return agree(app, store.id, event, act.invitationId);
    case "wrote":
      return hear(app, store, event, act.body);
    case "blocked":
      return optOut(app, store.id, { phone: address, at, source: "block" });
  }
}
