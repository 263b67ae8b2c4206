import { z } from "zod";
import type { Message } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { Refusal } from "../platform/errors.js";
import { line } from "../platform/fields.js";
import { isMessagingService, toE164 } from "../platform/phone.js";
import { hashToken } from "../platform/tokens.js";
import { changeStore, REFRESH_ALL, type Store } from "../stores/store.js";
import { type Claims, claimTexts, ownerAt } from "./claim.js";
import { composeText, countSegments, wordingOf } from "./compose.js";
import { REASONS } from "./reasons.js";
import { deliver } from "./send.js";

export const senderSchema = z.strictObject({
  accountSid: z
    .string()
    .trim()
    .regex(/^AC[0-9a-f]{32}$/i, "must be AC and 32 hexadecimal digits"),
  authToken: line(128),
  from: line(40).describe("A Twilio number, a short code, a sender name, or the SID of a messaging service"),
  segmentsPerMinute: z.int().min(1).max(1_000_000).default(60),
});

const MOST_TESTS_AN_HOUR = 5;

/** Far more than a clock is likely to be wrong by. */
const FIRST_LOOK_BACK = 7 * 24 * HOUR;

function addressOf(from: string, store: Store): string {
  const isShortCodeOrName = /^(\d{3,6}|(?=.*[a-z])[a-z0-9 ]{1,11})$/i.test(from);
  return isMessagingService(from) || isShortCodeOrName ? from : toE164(from, store.country);
}

export async function setSender(
  app: App,
  store: Store,
  { from, ...account }: z.output<typeof senderSchema>,
): Promise<void> {
  if (store.row.sandbox) throw new Refusal("A demo store can never send.", "conflict");
  const address = addressOf(from, store);
  const now = app.clock.now();
  // The token is part of the key, so that no store can join another's sender by naming it.
  const sender = { ...account, address, shareKey: hashToken(`${account.accountSid} ${account.authToken} ${address}`) };
  const first = {
    newestReplyAt: new Date(now - FIRST_LOOK_BACK),
    polledAt: new Date(now),
    pollDueAt: new Date(now + MINUTE),
  };
  const moved = store.sender && store.sender.address !== address ? { formerAddress: store.sender.address } : {};
  const upsert = { create: { ...sender, ...first }, update: { ...sender, ...moved, failedPolls: 0 } };
  await changeStore(app, store.id, { sender: { upsert }, ...REFRESH_ALL });
}

async function claimTest(claims: Claims): Promise<void> {
  const { tx, store, now } = claims;
  const phone = store.settings.ownerPhone;
  if (!phone) throw new Refusal("Set ownerPhone first: the test text goes there.", "conflict");
  const recent = await tx.message.count({
    where: { storeId: store.id, kind: "test", at: { gt: new Date(now - HOUR) } },
  });
  if (recent >= MOST_TESTS_AN_HOUR)
    throw new Refusal(`At most ${MOST_TESTS_AN_HOUR} test texts go in an hour.`, "too-many");

  const body = composeText(store, [wordingOf(store).test], null);
  const to = await ownerAt(tx, store, phone);
  const text = {
    kind: "test",
    isPromotion: false,
    to,
    at: now,
    body,
    segments: countSegments(body),
    until: now + 10 * MINUTE,
  };
  const barred = claims.whyBarred(text);
  if (barred === "over-budget") throw new Refusal(REASONS[barred], "conflict", "budget-used");
  if (barred) {
    throw new Refusal(
      "The owner's number has opted out. Text START from it to the shop's number, then try again.",
      "conflict",
      "owner-opted-out",
    );
  }
  claims.claim(text);
}

/** Texts the owner now, whatever the hour and whether or not the store is live, since they asked. */
export async function sendTestText(app: App, storeId: string): Promise<Message> {
  const {
    store,
    outgoing: [text],
  } = await claimTexts(app, storeId, claimTest, { isTest: true });
  await deliver(app, store, text);
  return app.db.message.findUniqueOrThrow({ where: { id: text.id } });
}
