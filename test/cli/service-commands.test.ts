import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { changeOf } from "../../src/cli/commands/store/change-settings.js";
import { formatTable } from "../../src/cli/table.js";
import { formatDay, parseDay } from "../../src/model/day.js";
import { measureAim } from "../../src/operations/replay/report.js";
import { regulars, startServer } from "../support/command.js";
import { caller } from "../support/world.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-commands-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("commands work with no server and through a running one, and a second server is refused", async () => {
  const data = join(folder, "data");
  const run = (...args) => regulars([...args, "--data", data]);
  const create = (zone) => run("store", "create", "--name", "Corner Cafe", "--zone", zone, "--country", "CA", "--json");
  const created = await create("America/Toronto");
  expect(Object.keys(JSON.parse(created.stdout))).toEqual(["id", "ownerToken", "tabletToken"]);

  const server = await startServer({ REGULARS_DATA: data });
  onTestFinished(() => server.stop());
  expect(statSync(join(data, "server.json")).mode & 0o077).toBe(0);
  expect(await run("serve", "--port", "0")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Another Regulars process"),
  });
  expect(await create("Toronto")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("Toronto is not a time zone"),
  });

  const { stdout } = await run(
    "store",
    "set",
    "monthlyBudget=300",
    "hours.to=18:00",
    "campaigns.win-back.on=true",
    "ownerPhone=4165550101",
    "--json",
  );
  expect(JSON.parse(stdout).settings).toMatchObject({
    monthlyBudget: 300,
    hours: { from: "10:00", to: "18:00" },
    campaigns: { return: { on: true }, "win-back": { on: true } },
    ownerPhone: "+14165550101",
  });
  expect(await run("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/TO DO +Add your Twilio account/),
  });
  expect((await run("texts", "pause")).stdout).toBe("Corner Cafe: paused: Paused by the owner.\n");
  expect((await fetch(`${server.url}/v1/stores`)).status).toBe(401);

  expect(await run("store", "add-till", "Till", "--branch", "Uptown")).toMatchObject({
    code: 2,
    stderr: "error: Name one of these with --branch: Corner Cafe.\n",
  });
  const { token } = JSON.parse((await run("store", "add-till", "Till", "--json")).stdout);
  const visit = await caller(server.url, token).ok("POST", "/v1/visits", { id: "1", phone: "416 555 0102" });
  expect(visit.card.stamps).toBe(1);
});

test("a command in the wrong folder names it, and makes no database there", async () => {
  const data = join(folder, "elsewhere");
  for (const args of [["backup", folder], ["doctor"]]) {
    expect(await regulars([...args, "--data", data])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`There is no data in ${data}.`),
    });
  }
  expect(existsSync(data)).toBe(false);
});

test("a proxy's error page is reported by its status", async () => {
  const proxy = createServer((_request, response) => response.writeHead(502).end()).listen(0, "127.0.0.1");
  onTestFinished(() => proxy.close());
  await once(proxy, "listening");
  const REGULARS_URL = `http://127.0.0.1:${proxy.address().port}`;
  expect(await regulars(["store", "list"], { REGULARS_URL, REGULARS_ADMIN_TOKEN: "a".repeat(24) })).toMatchObject({
    code: 1,
    stderr: `error: ${REGULARS_URL} answered with status 502, but not as Regulars does.\n`,
  });
});

test.each([
  ["ownerPhone=612345678", { ownerPhone: "612345678" }],
  ["region=9", { region: "9" }],
  ["footer=[Ad] 1 Main St", { footer: "[Ad] 1 Main St" }],
  ['footer="null"', { footer: "null" }],
  ["footer=null", { footer: null }],
  ["segmentCost=1.3", { segmentCost: 1.3 }],
  ["card.size=8", { card: { size: 8, reward: "Tea" } }],
  ['closedWeekdays=["mon"]', { closedWeekdays: ["mon"] }],
  ["campaigns.reward.template={{name}}", { campaigns: { reward: { template: "{{name}}" } } }],
  ["campaigns.reward.offer.cost=120", { campaigns: { reward: { offer: { cost: 120 } } } }],
  ['campaigns.reward.offer={"cost":120}', { campaigns: { reward: { offer: { cost: 120 } } } }],
])("store set reads %s as the type that the setting takes", (pair, change) => {
  expect(changeOf({ card: { size: 10, reward: "Tea" } }, [pair])).toEqual(change);
});

test("a table lines up after Chinese and Japanese", () => {
  expect(formatTable(["Name", "Visits"], [["山田さん", 3]])).toBe("Name      Visits\n山田さん       3");
});

test("replay loads the history, then texts as the service would", async () => {
  const fridays = Array.from({ length: 12 }, (_, week) => formatDay(parseDay("2026-02-27") + 7 * week));
  const file = join(folder, "visits.csv");
  writeFileSync(file, `customer,date\n${fridays.map((day) => `weekly,${day}\n`).join("")}once,2026-03-02\n`);
  const { stdout } = await regulars([
    "replay",
    file,
    "--zone",
    "America/Toronto",
    "--country",
    "CA",
    "--from",
    "2026-05-02",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    texts: [
      {
        customer: "weekly",
        campaign: "return",
        sentAt: "2026-05-07T10:00:00-04:00",
        body: expect.stringContaining("Reply STOP"),
      },
    ],
    aim: { reached: 1, hitRate: 1, note: expect.stringContaining("not cause") },
    digest: { to: "2026-05-15" },
  });
});

test("a replay's aim is measured against a text to everyone on every day", () => {
  // Days 1 to 10 lead to the second visit and the last four of them hit; days 11 to 17 lead nowhere.
  const texts = [
    { customer: "a", day: 7 },
    { customer: "a", day: 6 },
    { customer: "a", day: 18 },
  ];
  const histories = new Map([
    ["a", [0, 10]],
    ["b", [20]],
  ]);
  expect(measureAim(histories, texts, 0, 20)).toEqual({
    repeatCustomers: 1,
    reached: 1,
    scoredTexts: 2,
    hitRate: 0.5,
    blanketHitRate: 4 / 17,
  });
});
