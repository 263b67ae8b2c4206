import { describe, expect, test } from "vitest";
import { reviewWeek } from "../../src/reports/digest/week.js";
import { getStore } from "../../src/stores/store.js";
import { backUp, restore } from "../support/backups.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const [A, B, C, D] = [0, 1, 2, 3].map(phone);

async function open() {
  const shop = await openShopWithFiles(world);
  const pathOf = async (where) => `/v1/customers/${(await world.app.db.customer.findFirstOrThrow({ where })).id}`;
  return {
    ...shop,
    /** Each row is a code, a number, a day in April and an answer. */
    load: (...rows) =>
      shop.import(
        csv(
          "member id,phone,date,ok",
          rows.map(([code, number, day, answer]) => `${code},${number},2026-04-0${day},${answer}`),
        ),
        { consentColumn: "ok" },
      ),
    renumber: async (from, to) => shop.owner.ok("PATCH", await pathOf({ phone: from }), { phone: to }),
    merge: async (kept, other) =>
      shop.owner.ok("POST", `/v1/customers/${(await shop.customer(kept)).id}/merge`, {
        otherId: (await shop.customer(other)).id,
      }),
    erase: async (where) => shop.owner.ok("DELETE", await pathOf(where)),
    consenting: async () =>
      (await shop.exported("customers")).flatMap((row) => (row.smsConsent ? [row.phone] : [])).sort(),
  };
}

describe("a dropped number or code", () => {
  test("leads to its customer after a change of number, and gives no consent", async () => {
    const shop = await open();
    await shop.load(["", A, 1, "yes"]);
    await shop.renumber(A, B);
    const again = await shop.load(["", A, 1, "yes"], ["", A, 2, "yes"]);
    expect(again).toMatchObject({ imported: 1, newCustomers: 0, consenting: 0, warnings: [] });
    expect(await shop.days()).toEqual({ [B]: ["2026-04-01", "2026-04-02"] });
    expect(await shop.consenting()).toEqual([]);
    await shop.load(["", B, 3, "yes"]);
    expect(await shop.consenting()).toEqual([B]);
  });

  test("leads to the one who remains after two merges", async () => {
    const shop = await open();
    await shop.load(["a", A, 1, ""], ["b", B, 2, ""], ["c", C, 3, "yes"]);
    await shop.merge(B, C);
    await shop.merge(A, B);
    const again = await shop.load(["b", B, 2, "yes"], ["c", "", 3, "yes"], ["", C, 3, "yes"]);
    expect(again).toMatchObject({ imported: 0, customers: 1, newCustomers: 0 });
    expect(await shop.consenting()).toEqual([C]);
  });

  test("gives its next holder neither the old visits nor the old yes, nor an erasure's opt-out", async () => {
    const shop = await open();
    await shop.load(["", A, 1, "yes"]);
    await shop.renumber(A, B);
    await shop.visit(D, { at: "2026-04-05" });
    await shop.renumber(D, A);
    expect(await shop.load(["", A, 1, "yes"])).toMatchObject({ imported: 0, consenting: 0 });
    await shop.visit(A, { smsConsent: true });
    await shop.erase({ phone: B });
    expect(await shop.consenting()).toEqual([A]);
  });

  test("stays opted out after an erasure, as does a member who had only a code", async () => {
    const shop = await open();
    await shop.load(["", A, 1, "yes"], ["c", "", 1, ""]);
    await shop.renumber(A, B);
    await shop.erase({ phone: B });
    await shop.erase({ code: "c" });
    await world.runTo("2026-05-02 19:00");
    const later = (...people) =>
      shop.import(
        csv(
          "member id,phone,date,ok",
          people.map((person) => `${person},2026-05-02,yes`),
        ),
        { consentColumn: "ok" },
      );
    expect(await later(`,${A}`, `c,${C}`, `d,${D}`)).toMatchObject({ imported: 3, consenting: 1, optedOut: 2 });
    await later(`,${C}`);
    expect(await shop.consenting()).toEqual([D]);
  });
});

describe("an erased customer's sales", () => {
  test("stay out under any number or code that they had, whatever they do later", async () => {
    const shop = await open();
    await shop.load(["a", A, 1, ""]);
    await shop.renumber(A, B);
    await shop.erase({ phone: B });
    await shop.visit(C, { at: "2026-04-09" });
    await shop.owner.ok("POST", "/v1/consent/opt-out", { phone: C });
    await world.runTo("2026-05-03 19:00");
    await shop.visit(B);
    await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: B });
    await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: A });

    const rows = ["a,,2026-04-01", `,${A},2026-04-02`, `,${B},2026-05-01`, `,${C},2026-04-03`, `,${A},2026-05-02`];
    expect(await shop.import(csv("member id,phone,date", rows))).toMatchObject({
      imported: 2,
      duplicates: 0,
      leftOut: { other: 3 },
      firstDay: "2026-04-03",
      warnings: [expect.stringMatching(/^Line 2 and 2 more: .*erased/)],
    });
    expect(await shop.days()).toEqual({ [A]: ["2026-05-02"], [B]: ["2026-05-03"], [C]: ["2026-04-03", "2026-04-09"] });
  });

  test("take no namesake's with them", async () => {
    const shop = await open();
    const file = csv("customer,phone,date", `Sam,${A},2026-04-01`, "Sam,,2026-04-02");
    await shop.import(file);
    await shop.erase({ phone: A });
    await shop.import(csv(file, `Sam,${B},2026-04-03`));
    expect(await shop.days()).toEqual({ [B]: ["2026-04-03"] });
  });

  test("stay out after a backup from before they joined is restored", async () => {
    const shop = await open();
    const path = await backUp(world);
    await shop.load(["", A, 1, ""]);
    await shop.erase({ phone: A });
    await world.stepper.drain();
    expect(await restore(world.app, path)).toMatchObject({ optOuts: 1 });
    expect(await shop.load(["", A, 1, ""])).toMatchObject({ imported: 0, customers: 0 });
  });
});

test("a no ends consent from a file, but not from the counter, and an empty cell ends none", async () => {
  const shop = await open();
  await shop.load(["", A, 1, "yes"], ["", B, 1, "yes"], ["", C, 1, "yes"]);
  await shop.visit(B, { smsConsent: true });
  await shop.load(["", A, 2, "no"], ["", B, 2, "no"], ["", C, 2, ""]);
  expect(await shop.consenting()).toEqual([B, C]);
});

test("after a no, a yes counts only with a later sale", async () => {
  const shop = await open();
  await shop.load(["", A, 1, "yes"]);
  await shop.load(["", A, 2, "no"]);
  expect(await shop.load(["", A, 1, "yes"])).toMatchObject({ consenting: 0 });
  expect(await shop.consenting()).toEqual([]);
  await world.runTo("2026-05-01 19:00");
  await shop.import(`phone,date,ok\n${A},2026-05-01 18:55,yes`, { consentColumn: "ok" });
  await shop.load(["", A, 2, "no"]);
  expect(await shop.consenting()).toEqual([A]);
});

test("a yes with no number counts only for someone whose number and consent never changed", async () => {
  const shop = await open();
  await shop.load(["a", A, 1, "yes"], ["c", C, 1, ""], ["d", D, 1, "yes"]);
  await shop.renumber(A, B);
  await shop.undo((await shop.load(["d", D, 2, "no"])).id);
  expect(await shop.load(["a", "", 1, "yes"], ["c", "", 1, "yes"], ["d", "", 1, "yes"])).toMatchObject({
    consenting: 1,
  });
  expect(await shop.consenting()).toEqual([C]);
});

test("consent that a merge or an undo ended stays so after a restore, and the digest counts only real opt-outs", async () => {
  const shop = await open();
  const [undone, regular, leaver] = [4, 5, 6].map(phone);
  for (const number of [A, B, leaver]) await shop.visit(number, { smsConsent: true });
  await shop.visit(regular);
  await shop.load(["", C, 1, "yes"]);
  const { id } = await shop.load(["", undone, 1, "yes"], ["", regular, 1, "yes"]);
  await world.stepper.drain();
  const path = await backUp(world);
  await world.runTo("2026-05-01 19:00");
  await shop.merge(A, B);
  await shop.undo(id);
  await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: leaver });
  await world.stepper.drain();
  const optOuts = async () => {
    const store = await getStore(world.app, shop.id);
    return (await reviewWeek(world.app.db, store, store.dayAt(world.clock.now()) + 1)).texts.optOuts;
  };
  expect(await optOuts()).toBe(1);

  await restore(world.app, path);

  expect(await shop.consenting()).toEqual([A, C]);
  expect(await optOuts()).toBe(1);
});
