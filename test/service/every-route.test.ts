import { expect, onTestFinished, test } from "vitest";
import { Prisma } from "../../src/generated/prisma/client.js";
import { parseDay } from "../../src/model/day.js";
import { EXPORT_KINDS } from "../../src/reports/exports/kinds.js";
import { changeStore } from "../../src/stores/store.js";
import { PIN, pairTablet, signedIn } from "../support/counter.js";
import { lineAccount } from "../support/fake-line.js";
import { startMailServer } from "../support/mail-server.js";
import { PUBLIC, requestsAbout, STAFF_WORK, send, TABLET_WORK, WITHOUT_PIN, watchRoutes } from "../support/routes.js";
import { openShopWithFiles } from "../support/uploads.js";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const routes = watchRoutes();
const world = useWorld();

const namesOf = (chosen) => chosen.map(({ name }) => name).sort();
const needing = (...levels) => routes.filter(({ access }) => levels.includes(access));
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const cookieOf = ({ answer }) => ({ cookie: answer.headers.get("set-cookie").split(";")[0] });

/** Whatever removes something, or signs the caller out, comes after all that might need it. */
function storeRoutes() {
  const lateness = ({ name }) =>
    name === "DELETE /v1/session" ? 2 : Number(/^DELETE|undo$|merge$|owner-token$/.test(name));
  return needing("tablet", "staff", "owner").sort((a, b) => lateness(a) - lateness(b));
}

/** A shop with something of every kind. Each of its words holds `mark`, and its numbers start at `first`. */
async function furnishedShop(mark, first) {
  const shop = await openShopWithFiles(world, {
    name: `${mark} Cafe`,
    settings: { ownerPhone: phone(first + 9), ownerEmail: `${mark}@example.com` },
  });
  const numbers = [0, 1, 2, 3].map((index) => phone(first + index));
  await shop.regulars(numbers.slice(0, 2));
  await shop.regulars(numbers.slice(2), FRIDAYS.slice(0, 6));
  await shop.goLive();
  for (const number of [first, first + 1]) world.line.bot(number);
  await shop.owner.ok("PUT", "/v1/store/line", lineAccount(first));
  const mailbox = await startMailServer();
  onTestFinished(mailbox.close);
  await shop.owner.ok("PUT", "/v1/store/mail", mailbox.settings);
  const ids = [];
  for (const number of numbers) {
    const { id } = await shop.customer(number);
    await shop.owner.ok("PATCH", `/v1/customers/${id}`, { name: `${mark} customer` });
    ids.push(id);
  }
  const [visitKey, entryKey, memberCode] = ["visit", "entry", "member"].map((kind) => `${kind}-${first}`);
  await shop.visit(numbers[0], { id: visitKey });
  await shop.tablet.ok("POST", "/v1/cards/opening-balance", { id: entryKey, phone: numbers[0], stamps: 3 });
  await shop.import(`customer,date\n${memberCode},2026-04-01\n${memberCode},${mark}\n`);

  const theirs = { storeId: shop.id, customerId: ids[0] };
  const at = new Date(world.clock.now());
  const offer = { ...theirs, code: `CODE${first}`, description: `${mark} cake`, cost: 0, lastDay: 30_000 };
  const text = { ...theirs, kind: "win-back", marketing: true, status: "sent", body: mark, at };
  await world.app.db.message.create({ data: { ...text, offer: { create: offer } } });
  await world.app.db.reply.create({
    data: {
      ...theirs,
      sid: `SM${first}`,
      address: numbers[1],
      body: mark,
      intent: "doubtful",
      at,
      decideBy: new Date("2027-01-01"),
    },
  });

  const staff = await signedIn(world, shop, `staff-${first}`);
  await shop.owner.ok("PATCH", `/v1/accounts/${staff.id}`, { name: `${mark} staff`, pin: PIN });
  const paired = await pairTablet(world, (await shop.owner.ok("POST", "/v1/pairings", { name: mark })).code);
  const [branch] = await shop.owner.ok("GET", "/v1/branches");
  return {
    ...shop,
    ...{ staff, paired, visitKey, entryKey, memberCode },
    boss: await signedIn(world, shop, `${mark} owner`, "owner"),
    phone: numbers[0],
    otherPhone: numbers[1],
    customerId: ids[0],
    spareIds: ids.slice(2),
    replyId: `SM${first}`,
    offerCode: offer.code,
    branchId: branch.id,
    tabletId: branch.tablets[0].id,
    importId: (await shop.owner.ok("GET", "/v1/imports"))[0].id,
    counter: await paired.call.ok("GET", "/v1/counter"),
    mailServer: mailbox.settings,
    lineAccount: lineAccount(first + 1),
  };
}

/** Every row of every table, each as text. */
async function allRows() {
  const selects = Object.keys(Prisma.ModelName).map(
    (table) => `SELECT '${table} ' || t::text AS row FROM "${table}" t`,
  );
  return (await world.app.db.$queryRawUnsafe(selects.join(" UNION ALL "))).map(({ row }) => row);
}

test("every route below the owner's is there on purpose", () => {
  expect(namesOf(needing("public"))).toEqual(Object.keys(PUBLIC).sort());
  expect(namesOf(needing("tablet"))).toEqual(TABLET_WORK.toSorted());
  expect(namesOf(routes.filter(({ withoutPin }) => withoutPin))).toEqual(WITHOUT_PIN.toSorted());
  expect(namesOf(needing("staff"))).toEqual(STAFF_WORK.toSorted());
});

test("a stranger, a tablet, staff and an owner are each turned away from all but their own work", async () => {
  const shop = await furnishedShop("alpha", 0);
  const requests = requestsAbout(shop);
  const approved = { "regulars-approval": (await shop.paired.tryPin(PIN)).body.approval };
  const aboveTablet = needing("staff", "owner", "admin");
  const callers = [
    ["a stranger", {}, 401, needing("tablet", "staff", "owner", "admin")],
    ["a made-up token", bearer("owner_made-up"), 401, needing("tablet", "staff", "owner", "admin")],
    ["a till", bearer(shop.tabletToken), 403, aboveTablet],
    ["an approved tablet", { ...bearer(shop.paired.token), ...approved }, 403, aboveTablet],
    ["a tablet with no PIN", bearer(shop.paired.token), 403, needing("tablet").filter((one) => !one.withoutPin)],
    ["staff", cookieOf(shop.staff), 403, needing("owner", "admin")],
    ["an owner", cookieOf(shop.boss), 403, needing("admin")],
    ["the owner's token", bearer(shop.ownerToken), 403, needing("admin")],
    [
      "another site's page",
      { ...cookieOf(shop.boss), origin: "http://elsewhere.example" },
      403,
      storeRoutes().filter(({ method }) => method !== "GET"),
    ],
  ];
  await world.stepper.drain();
  const before = await allRows();
  for (const [who, headers, status, barred] of callers) {
    expect(barred.length).toBeGreaterThan(1);
    for (const route of barred) {
      expect((await send(world, headers, route, requests[route.name])).status, `${who}: ${route.name}`).toBe(status);
    }
  }
  expect(await allRows()).toEqual(before);

  const staffWork = storeRoutes().filter(({ access }) => access !== "owner");
  for (const route of staffWork) {
    const { status, text } = await send(world, cookieOf(shop.staff), route, requests[route.name]);
    expect(status, `staff: ${route.name} ${text}`).toBeLessThan(300);
  }
});

test("no route lets one store read or change another's data", async () => {
  const theirs = await furnishedShop("bravo", 20);
  await world.runTo("2026-05-06 12:00");
  await changeStore(world.app, theirs.id, { shutDays: [0, 1, 2, 3, 4].map((day) => parseDay("2026-04-01") + day) });
  const theirRows = await allRows();
  const ours = await furnishedShop("alpha", 0);
  const requests = requestsAbout(theirs);
  const unsampled = storeRoutes().filter(
    ({ name, url, takesBody }) => (takesBody || url.includes(":")) && !requests[name],
  );
  expect(namesOf(unsampled), "add these to requestsAbout").toEqual([]);

  const asUs = (route, request, more) => send(world, { ...cookieOf(ours.boss), ...more }, route, request);
  const secrets = new RegExp(`bravo|${theirs.id}|${theirs.otherPhone.slice(1)}`, "i");
  const lookUp = await ours.boss.call.ok("POST", "/v1/cards/lookup", { phone: theirs.phone });
  expect(lookUp.card.stamps).toBe(0);
  const merge = await ours.boss.call("POST", `/v1/customers/${ours.customerId}/merge`, { otherId: theirs.customerId });
  expect(merge.status).toBe(404);
  for (const kind of EXPORT_KINDS) {
    const { status, text } = await asUs({ method: "GET", url: `/v1/exports/${kind}` });
    expect([status, secrets.test(text)], kind).toEqual([200, false]);
  }

  for (const route of storeRoutes()) {
    const request = requests[route.name];
    expect((await asUs(route, request, { "regulars-store": theirs.id })).status, route.name).toBe(403);
    const { status, text } = await asUs(route, request);
    expect(request?.named ? [403, 404] : [200, 201, 204], `${route.name} ${text}`).toContain(status);
    expect(text, route.name).not.toMatch(secrets);
  }
  await world.stepper.drain();
  const after = new Set(await allRows());
  // The counts behind rate limits are shared, and expire.
  expect(theirRows.filter((row) => !after.has(row) && !/^(Usage|Attempt) /.test(row))).toEqual([]);
  const isTheirs = (row) => row.includes(theirs.id) || row.includes(theirs.branchId);
  expect([...after].filter(isTheirs)).toHaveLength(theirRows.filter(isTheirs).length);

  // The same requests work for their owner, so each refusal above was for the right reason.
  for (const route of storeRoutes()) {
    const { status, text } = await send(world, cookieOf(theirs.boss), route, requests[route.name]);
    expect(status, `${route.name} ${text}`).toBeLessThan(300);
  }
});
