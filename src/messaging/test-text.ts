import type { Message } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { Refusal } from "../platform/errors.js";
import type { Store } from "../stores/store.js";
import { ownerAt } from "./addressee.js";
import type { Channel } from "./channels/channel.js";
import { type Claims, claimTexts } from "./claim.js";
import { composeText, wordingOf } from "./compose.js";
import { REASONS } from "./reasons.js";
import { deliver } from "./send.js";

const MOST_TESTS_AN_HOUR = 5;

function ownerAddressOn(store: Store, channel: Channel): string {
  if (!channel.isSetUp(store)) throw new Refusal(`This store has no ${channel.provider} account yet.`, "conflict");
  const address = channel.ownerAddress?.(store) ?? store.settings.ownerPhone;
  if (!address) throw new Refusal("Set ownerPhone first: the test text goes there.", "conflict");
  return address;
}

async function claimTest(claims: Claims, channel: Channel): Promise<void> {
  const { tx, store, now } = claims;
  const address = ownerAddressOn(store, channel);
  const recent = await tx.message.count({
    where: { storeId: store.id, kind: "test", at: { gt: new Date(now - HOUR) } },
  });
  if (recent >= MOST_TESTS_AN_HOUR)
    throw new Refusal(`At most ${MOST_TESTS_AN_HOUR} test texts go in an hour.`, "too-many");

  const body = composeText(store, [wordingOf(store).test], null);
  const to = await ownerAt(tx, store, address);
  const text = {
    kind: "test",
    isPromotion: false,
    to,
    at: now,
    body,
    segments: channel.unitsOf(body),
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
export async function sendTestText(app: App, storeId: string, channel: Channel): Promise<Message> {
  const {
    store,
    outgoing: [text],
  } = await claimTexts(app, storeId, (claims) => claimTest(claims, channel), { isTest: true });
  await deliver(app, store, text);
  return app.db.message.findUniqueOrThrow({ where: { id: text.id } });
}
