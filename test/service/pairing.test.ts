import pg from "pg";
import { expect, test, vi } from "vitest";
import { HOUR, MINUTE } from "../../src/platform/clock.js";
import { BACKGROUND_MARK } from "../../src/platform/database/background.js";
import { seal } from "../../src/stores/staff/seal.js";
import { PIN, pairTablet, shopWithStaff } from "../support/counter.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();

const pair = (code) => world.as()("POST", "/v1/counter/pair", { code });
const wait = (time) => world.clock.set(world.clock.now() + time);
const stamp = async (call, id = "visit") => (await call("POST", "/v1/visits", { id, phone: phone(0) })).status;

test("a code pairs one tablet, in its branch, for 15 minutes", async () => {
  const shop = await shopWithStaff(world);
  const { id: branchId } = await shop.owner.ok("POST", "/v1/branches", { name: "Station" });
  const { code, url } = await shop.owner.ok("POST", "/v1/pairings", { name: "Kiosk", branchId });
  expect(url).toBe(`${world.url}/counter/#${code}`);
  wait(14 * MINUTE);
  const answers = await Promise.all([pair(code), pair(code)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 404]);
  expect((await shop.owner.ok("GET", "/v1/branches"))[1].tablets).toMatchObject([{ name: "Kiosk" }]);
  wait(MINUTE);
  expect((await pair(shop.pairing.code)).body.code).toBe("wrong-pairing-code");
});

test("after ten wrong codes even the right one must wait", async () => {
  const shop = await shopWithStaff(world);
  for (let tries = 0; tries < 10; tries++) expect((await pair("AAAA-AAAA")).status).toBe(404);
  expect((await pair(shop.pairing.code)).status).toBe(429);
});

test("a paired tablet stamps only with an approval of its own, for a minute; a till needs none", async () => {
  const shop = await shopWithStaff(world);
  const tablet = await pairTablet(world, shop.pairing.code);
  const other = await pairTablet(world, (await shop.owner.ok("POST", "/v1/pairings", { name: "Back" })).code);
  const { approval } = (await tablet.tryPin(PIN)).body;
  const holding = ({ token }, text) => world.as(token, { "regulars-approval": text });

  expect(await stamp(tablet.call)).toBe(403);
  expect(await stamp(holding(other, approval))).toBe(403);
  expect(await stamp(holding(tablet, `9${approval}`))).toBe(403);
  expect(await stamp(holding(tablet, approval))).toBe(201);
  wait(MINUTE);
  expect(await stamp(holding(tablet, approval), "late")).toBe(403);
  expect(await stamp(shop.tablet, "till")).toBe(201);
});

test("an approved visit costs no more queries than a till's", async () => {
  const shop = await shopWithStaff(world);
  const approved = await (await pairTablet(world, shop.pairing.code)).approved();
  const fewestQueries = async (call, name) => {
    const counts = [];
    // A token is looked up once a second, so some visits pay for that too.
    for (let index = 0; index < 6; index++) {
      await world.stepper.drain();
      const connect = vi.spyOn(pg.Client.prototype, "query");
      await stamp(call, name + index);
      // The forecast that the visit sets off may start before the answer is read.
      const own = connect.mock.calls.filter(([query]) => !query.text?.includes(BACKGROUND_MARK));
      counts.push(own.filter(([query]) => /"(Visit|Tablet|Account|Attempt|Session)"/.test(query.text)).length);
      connect.mockRestore();
    }
    return Math.min(...counts);
  };
  expect([await fewestQueries(shop.tablet, "till"), await fewestQueries(approved, "tablet")]).toEqual([2, 2]);
});

test("a PIN stops working when its holder goes, and none is asked for once nobody has one", async () => {
  const shop = await shopWithStaff(world);
  const baker = await shop.owner.ok("POST", "/v1/accounts", { name: "Baker", pin: "0007" });
  const tablet = await pairTablet(world, shop.pairing.code);
  await shop.owner.ok("DELETE", `/v1/accounts/${shop.barista.id}`);
  expect([(await tablet.tryPin(PIN)).body.code, (await tablet.tryPin("0007")).status]).toEqual(["wrong-pin", 200]);
  expect((await tablet.call("POST", "/v1/counter/approval", { sealedPin: "0007" })).body.code).toBe("wrong-pin");
  await shop.owner.ok("PATCH", `/v1/accounts/${baker.id}`, { pin: null });
  expect(await stamp(tablet.call)).toBe(201);
});

test("a tablet gets ten wrong PINs in five minutes and a hundred in a day, and locks no other", async () => {
  const shop = await shopWithStaff(world);
  const tablet = await pairTablet(world, shop.pairing.code);
  const other = await pairTablet(world, (await shop.owner.ok("POST", "/v1/pairings", { name: "Back" })).code);
  for (let round = 0; round < 10; round++) {
    expect((await tablet.tryPin(PIN)).status).toBe(200);
    const answers = await Promise.all(
      Array.from({ length: 11 }, (_, index) => tablet.tryPin(`${1000 + 11 * round + index}`)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(10).fill(403), 429]);
    wait(5 * MINUTE);
  }
  expect([(await tablet.tryPin(PIN)).status, (await other.tryPin(PIN)).status]).toEqual([429, 200]);
  wait(24 * HOUR);
  expect((await tablet.tryPin(PIN)).status).toBe(200);
});

test("the same wrong PIN counts once, and works as soon as it is somebody's", async () => {
  const shop = await shopWithStaff(world);
  const tablet = await pairTablet(world, shop.pairing.code);
  for (let repeat = 0; repeat < 15; repeat++) expect((await tablet.tryPin("0000")).status).toBe(403);
  await shop.owner.ok("POST", "/v1/accounts", { name: "Baker", pin: "0000" });
  expect((await tablet.tryPin("0000")).status).toBe(200);
  for (let other = 1; other <= 9; other++) expect((await tablet.tryPin(`000${other}`)).status).toBe(403);
  expect([(await tablet.tryPin("0001")).status, (await tablet.tryPin(PIN)).status]).toEqual([429, 429]);
});

test("a moved queue opens for its own store alone, and a sealed PIN never does", async () => {
  const [ours, theirs] = [await shopWithStaff(world), await shopWithStaff(world)];
  const { call } = await pairTablet(world, ours.pairing.code);
  const { queueKey, pinKey } = await call.ok("GET", "/v1/counter");
  const open = (caller, sealedQueue) => caller("POST", "/v1/counter/moved-queue", { sealedQueue });
  const queue = "x".repeat(200_000);
  expect((await open(call, seal(queue, queueKey))).body).toEqual({ queue });
  expect((await open(theirs.tablet, seal(queue, queueKey))).status).toBe(403);
  expect((await open(call, seal(PIN, pinKey))).status).toBe(403);
});
