import { expect, test } from "vitest";
import { createDemoStore } from "../../src/operations/demo/demo-store.js";
import { HOUR, MINUTE } from "../../src/platform/clock.js";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { PIN, shopWithStaff } from "../support/counter.js";
import { counterOn } from "../support/counter-page.js";
import { local, phone, START, useWorld, wallClock } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

const NUMBERS = ["2025550101", "2025550102", "2025550103"];

/** Loopback counts as secure, so this takes away what a shop's plain-HTTP network would. */
function asOnPlainHttp() {
  delete Navigator.prototype.serviceWorker;
  delete Navigator.prototype.storage;
  delete Crypto.prototype.randomUUID;
  delete Crypto.prototype.subtle;
}

async function openCounter({ isSecure = false, tabletTime = local(START) } = {}) {
  const shop = await shopWithStaff(world);
  const page = await openPage();
  if (!isSecure) await page.context().addInitScript(asOnPlainHttp);
  await page.clock.setFixedTime(tabletTime);
  await page.goto(shop.pairing.url);
  const counter = counterOn(page);
  await counter.button("Staff").waitFor();
  const setOnline = async (isOnline) => {
    await page.context().setOffline(!isOnline);
    await page.getByText("Offline").waitFor({ state: isOnline ? "detached" : "visible" });
  };
  const allSent = () => page.getByText(/\d waiting/).waitFor({ state: "detached" });
  return { shop, ...counter, setOnline, allSent };
}

async function visits() {
  const rows = await world.app.db.visit.findMany({ include: { customer: true }, orderBy: { at: "asc" } });
  return rows.map(({ customer, at }) => [customer.phone, wallClock(at.getTime()), customer.stampsEarned[0] ?? 0]);
}

test("on plain HTTP, offline visits keep their own times, survive a reload and arrive once", async () => {
  const { page, sees, stamp, setOnline, allSent } = await openCounter();
  await setOnline(false);
  await stamp(NUMBERS[0]);
  await page.clock.setFixedTime(local(START) + 20 * MINUTE);
  await stamp(NUMBERS[1]);
  await sees("Offline · 2 waiting");
  await expectAccessible(page);
  const stored = await page.evaluate(() => Object.values(localStorage).join());
  expect(stored).not.toMatch(new RegExp(`\\W${PIN}\\W`));

  await page.route("/v1/**", (route) => route.abort());
  await page.context().setOffline(false);
  await page.reload();
  await sees("Offline · 2 waiting");

  // The first visit is stored, but the tablet never hears so.
  world.clock.set(local(START) + 2 * HOUR);
  await page.unroute("/v1/**");
  await page.route("/v1/visits", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await Promise.all([page.waitForEvent("requestfailed", (request) => request.method() === "POST"), page.reload()]);
  await sees("2 waiting");
  expect(await visits()).toHaveLength(1);
  await page.reload();
  await sees("Corner Cafe");
  await allSent();
  expect(await visits()).toEqual([
    [phone(0), "2026-05-01 18:30", 1],
    [phone(1), "2026-05-01 18:50", 1],
  ]);
});

test("a Wi-Fi sign-in page is no receipt for an opt-out", async () => {
  const { shop, page, button, sees, type, approve, allSent } = await openCounter();
  await page.route("/v1/consent/opt-out", (route) => route.fulfill({ contentType: "text/html", body: "<p>Sign in" }));
  await type(NUMBERS[0]);
  await button("Staff").click();
  await approve("Stop texts");
  await sees("1 waiting");

  await page.unroute("/v1/consent/opt-out");
  await page.reload();
  await sees("Corner Cafe");
  await allSent();
  expect(await shop.tablet.ok("POST", "/v1/consent/lookup", { phone: phone(0) })).toMatchObject({ optedOut: true });
});

test("on plain HTTP, a bookmark opens the page offline", async () => {
  const { page, setOnline } = await openCounter();
  await setOnline(false);
  const reopened = await page.context().newPage();
  await reopened.goto("/counter/");
  await reopened.getByText("Offline").waitFor();
  expect(await reopened.getByRole("heading", { level: 1 }).innerText()).toBe("Corner Cafe");
});

test("with a service worker the page itself reloads offline", async () => {
  const { page, sees, stamp, setOnline, allSent } = await openCounter({ isSecure: true });
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  await setOnline(false);
  await page.reload();
  await stamp(NUMBERS[0]);
  await sees("1 waiting");
  await setOnline(true);
  await allSent();
  expect(await visits()).toEqual([[phone(0), START, 1]]);
});

test("a wrong PIN offline gives no stamp and holds no other back; staff then approve or discard it", async () => {
  const { page, button, sees, stamp, approve, type, setOnline, allSent } = await openCounter();
  await setOnline(false);
  await stamp(NUMBERS[0], "1111");
  await stamp(NUMBERS[1], "2222");
  await stamp(NUMBERS[2]);
  await setOnline(true);
  await allSent();
  expect(await visits()).toEqual([[phone(2), START, 1]]);

  await button("2 to check").click();
  await expectAccessible(page);
  await button("Discard").last().click();
  await type(PIN);
  await button("1 to check").click();
  await approve("Approve and send", "3333");
  await sees("That PIN isn’t right.");
  await sees("1 to check");
  await type(PIN);
  await sees("9 more stamps");
  expect((await visits()).map(([number]) => number).sort()).toEqual([phone(0), phone(2)]);
  expect(await page.getByText("to check").count()).toBe(0);
});

test.each([
  ["1970", 5 * MINUTE],
  ["2023", local("2023-05-01 12:00")],
  ["2027", local("2027-05-01 12:00")],
])("a visit from a clock that jumped to %s is kept with the reason, and put right", async (year, wrongTime) => {
  const { page, button, sees, stamp, approve, setOnline } = await openCounter();
  await setOnline(false);
  await page.clock.setFixedTime(wrongTime + 12 * HOUR);
  await stamp(NUMBERS[0]);
  await page.clock.setFixedTime(wrongTime + 13 * HOUR);
  world.clock.set(local(START) + HOUR);
  await setOnline(true);
  await sees("1 to check");
  await page.reload();
  await button("1 to check").click();
  await sees("The tablet’s clock was wrong.");
  await sees(year);
  expect(await visits()).toEqual([]);
  expect(await page.getByLabel("When it really happened").inputValue()).toBe("2026-05-01T18:30");
  await approve("Approve and send");
  await sees("9 more stamps");
  expect(await visits()).toEqual([[phone(0), START, 1]]);
});

test("a clock that is steadily wrong does no harm", async () => {
  const { stamp, setOnline, allSent } = await openCounter({ tabletTime: local("2025-01-01 03:00") });
  await setOnline(false);
  await stamp(NUMBERS[0]);
  await setOnline(true);
  await allSent();
  expect(await visits()).toEqual([[phone(0), START, 1]]);
});

test("an offline undo follows its visit, and a revoked tablet's queue waits for the next pairing", async () => {
  const { shop, page, button, sees, type, stamp, approve, setOnline, allSent } = await openCounter();
  await setOnline(false);
  await type(NUMBERS[0]);
  await approve("Stamp");
  await approve("Undo");
  await button("Done").click();
  await page.clock.setFixedTime(local(START) + MINUTE);
  await stamp(NUMBERS[1]);
  const { id } = await world.app.db.tablet.findFirstOrThrow({ where: { paired: true } });
  await shop.owner.ok("DELETE", `/v1/tablets/${id}`);
  await setOnline(true);
  await sees("3 entries are safe on this tablet");

  await page.goto((await shop.owner.ok("POST", "/v1/pairings", { name: "Front" })).url);
  await button("Staff").waitFor();
  await allSent();
  expect(await visits()).toEqual([
    [phone(0), START, 0],
    [phone(1), "2026-05-01 18:31", 1],
  ]);
});

test("one wrong PIN on many stamps locks nothing, and one right PIN sends them all", async () => {
  const { page, button, sees, type, stamp, approve, setOnline, allSent } = await openCounter();
  await setOnline(false);
  await stamp(NUMBERS[0], "1111");
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.includes("queue."));
    const change = JSON.parse(localStorage[key]);
    for (let place = 2; place <= 11; place++) {
      const id = change.id + place;
      localStorage[key + place] = JSON.stringify({ ...change, id, place, phone: `+120255501${place + 10}` });
    }
    dispatchEvent(new Event("storage"));
  });
  await page.clock.setFixedTime(local("2023-05-01 12:00"));
  await stamp(NUMBERS[1]);
  await setOnline(true);
  await button("12 to check").click();
  await page.getByLabel("When it really happened").fill("2026-05-01T18:00");
  await approve("Approve and send all 12", "2222");
  await sees("That PIN isn’t right.");
  await type(PIN);
  await sees("Approved");
  await allSent();
  const [first, ...rest] = await visits();
  expect(first).toEqual([phone(1), "2026-05-01 18:00", 1]);
  expect(rest.map(([, at, stamps]) => [at, stamps])).toEqual(Array(11).fill([START, 1]));
});

test("when the server has moved, the queue follows it sealed, and only into the same store", async () => {
  const { shop, page, button, sees, stamp, setOnline, allSent } = await openCounter();
  const newAddress = world.url.replace("127.0.0.1", "localhost");
  await setOnline(false);
  await stamp(NUMBERS[0]);
  await page.route(`${world.url}/v1/**`, (route) => route.abort());
  await page.context().setOffline(false);
  const moveAndPair = async ({ owner }) => {
    await button("Staff").click();
    await page.getByText("The server has moved").click();
    await page.getByLabel("New address").fill(newAddress);
    await expectAccessible(page);
    await button("Go there").click();
    await sees("What was waiting at the old address has arrived.");
    expect(await page.evaluate(() => Object.values(localStorage).join())).not.toContain(NUMBERS[0]);
    await page.getByLabel("Pairing code").fill((await owner.ok("POST", "/v1/pairings", { name: "Moved" })).code);
    await button("Pair").click();
  };

  await moveAndPair(await shopWithStaff(world));
  await sees("Entries not taken");
  expect(await visits()).toEqual([]);

  await page.evaluate(() => localStorage.clear());
  await page.goto("/counter/");
  await sees("Offline · 1 waiting");
  world.clock.set(local(START) + HOUR);
  await Promise.all([page.waitForResponse(`${newAddress}/v1/visits`), moveAndPair(shop)]);
  await allSent();
  expect(await visits()).toEqual([[phone(0), START, 1]]);
});

test("a tablet paired with the demo says that nothing is kept", async () => {
  const { ownerToken } = await createDemoStore(world.app, { customers: 20 });
  const page = await openPage();
  await page.goto((await world.as(ownerToken).ok("POST", "/v1/pairings", { name: "Front" })).url);
  await counterOn(page).sees("Demo only: stamps given here are not kept.");
  await expectAccessible(page);
});

test("what waited on the tablet counts as it was done: the wording shown, an early stop, an erased customer's paper card", async () => {
  const { shop, page, button, type, approve, sees, setOnline } = await openCounter();
  const [, { customerId: erased }] = [await shop.visit(phone(1), { smsConsent: true }), await shop.visit(phone(2))];
  await setOnline(false);
  world.clock.set(local(START) + MINUTE);
  await shop.set({ capDays: 3 });
  await page.clock.setFixedTime(local(START) + 5 * MINUTE);
  await page.getByLabel("Text me offers").check();
  await type(NUMBERS[0]);
  await approve("Stamp");
  await button("Done").click();
  await type(NUMBERS[1]);
  await button("Staff").click();
  await approve("Stop texts");
  await button("Done").click();
  await type(NUMBERS[2]);
  await button("Staff").click();
  await page.getByRole("dialog").getByRole("spinbutton").fill("4");
  await approve("Carry over");
  await button("Done").click();

  world.clock.set(local(START) + HOUR);
  await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: phone(1) });
  await shop.owner.ok("DELETE", `/v1/customers/${erased}`);
  await setOnline(true);
  await sees("1 to check");
  expect(await shop.customer(phone(0))).toMatchObject({
    capDays: 14,
    consentLedger: [{ wording: expect.stringContaining("every 14 days") }],
  });
  expect((await shop.customer(phone(1))).consentLedger.map(({ action }) => action)).toEqual([
    "granted",
    "withdrawn",
    "granted",
  ]);
  expect(await shop.owner.ok("GET", "/v1/exports/customers?format=json")).toMatchObject([
    { smsConsent: true },
    { smsConsent: true },
  ]);
});
