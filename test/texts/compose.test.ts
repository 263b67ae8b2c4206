import fc from "fast-check";
import { SegmentedMessage } from "sms-segments-calculator";
import { expect, test } from "vitest";
import { isHeldOut } from "../../src/campaigns/holdout.js";
import { campaignText } from "../../src/campaigns/wording.js";
import { channelOf } from "../../src/messaging/channels/index.js";
import { countSegments } from "../../src/messaging/channels/twilio/segments.js";
import { canOptOut } from "../../src/messaging/compose.js";
import { CAMPAIGNS } from "../../src/stores/campaign-settings.js";
import { storeIn } from "./store.js";

const PUBLIC_URL = "https://ex.com";
const customer = (phone) => ({ id: 7, phone, name: null, stampsEarned: [9], rewardsRedeemed: 0 });

const at = (address) => ({ channel: channelOf(address), address });

test("84 brackets and an emoji are two segments", () => {
  expect(countSegments(`${"]".repeat(84)}😀`)).toBe(2);
});

test("remembering counts by a text's shape never changes them", () => {
  const piece = fc.tuple(fc.constantFrom("a", "Z", "7", " ", "]", "é", "€", "點", "😀", "1️⃣", "e\u0301"), fc.nat(70));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 5 }), (pieces) => {
      const body = `x${pieces.map(([character, times]) => character.repeat(times)).join("")}`;
      expect(countSegments(body)).toBe(new SegmentedMessage(body).segmentsCount);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test.each([
  ["America/Toronto", "CA", "+14165550101", /^Corner Cafe: .+ Reply STOP to opt out\.$/, 1],
  ["Asia/Taipei", "TW", "+886912345678", /^Corner Cafe：.+退訂 https:\/\/ex\.com\/u\/\w{13}$/, 1],
  ["Asia/Tokyo", "JP", "+819012345678", /^Corner Cafe：.+配信停止 https:\/\/ex\.com\/u\/\w{13}$/, 2],
])("in %s every standard text names the store and the way out", (zone, country, phone, shape, mostSegments) => {
  const store = storeIn(zone, country, { publicUrl: PUBLIC_URL });
  for (const campaign of CAMPAIGNS) {
    const body = campaignText(store, campaign, customer(phone), null);
    expect(body).toMatch(shape);
    expect(countSegments(body)).toBeLessThanOrEqual(mostSegments);
  }
});

test("a named sender or a number from abroad needs the link", () => {
  const london = (address, publicUrl) => storeIn("Europe/London", "GB", { sender: { address }, publicUrl });
  expect(canOptOut(london("+447700900001"), at("+447700900002"))).toBe(true);
  expect(canOptOut(london("+447700900001"), at("+33612345678"))).toBe(false);
  expect(canOptOut(london("+12025550100"), at("+447700900002"))).toBe(false);
  expect(canOptOut(london(`MG${"2".repeat(32)}`), at("+447700900002"))).toBe(false);
  expect(canOptOut(london("CornerCafe"), at("+447700900002"))).toBe(false);
  expect(campaignText(london("CornerCafe", PUBLIC_URL), "return", customer("+447700900002"), null)).toContain(
    "Opt out: https://ex.com/u/",
  );
});

test("a tenth are held out, and a larger share keeps them", () => {
  const ids = Array.from({ length: 20_000 }, (_, id) => id);
  const [tenth, fifth] = [10, 20].map((holdoutPercent) => storeIn("UTC", "GB", { settings: { holdoutPercent } }));
  const held = ids.filter((id) => isHeldOut(tenth, id));
  expect(held.length / ids.length).toBeCloseTo(0.1, 2);
  expect(held.every((id) => isHeldOut(fifth, id))).toBe(true);
});
