import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { formatDay, simulateShop } from "../../src/model/index.js";
import { MONDAY, range } from "../model/shops.js";
import { regulars } from "../support/command.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-forecast-"));
afterAll(() => rmSync(folder, { recursive: true }));

function log(name, lines, header = "customer,date") {
  writeFileSync(join(folder, name), [header, ...lines, ""].join("\n"));
  return join(folder, name);
}
const forecast = (...args) => regulars(["forecast", ...args]);
const rowsOf = async (...args) => JSON.parse((await forecast(...args, "--json")).stdout);
const byCustomer = (rows) => Object.fromEntries(rows.map((row) => [row.customer, row]));

const { customers } = simulateShop({ trade: "cafe", customers: 300, days: 200, start: MONDAY, seed: 1 });
const visits = customers.flatMap(({ key, days }) => days.map((day) => `${key},${formatDay(day)}`));
const cafe = log("cafe.csv", visits);
const steady = log(
  "steady.csv",
  range(MONDAY, 11, 18).map((day) => `ann,${formatDay(day)}`),
);

test("the classic model with a given prior prints the textbook cycle", async () => {
  const [row] = await rowsOf(steady, "--model", "classic", "--prior", "1.33,0.03");
  expect(row).toMatchObject({
    customer: "ann",
    visitDays: 11,
    cycle: { days: expect.closeTo(19.3966, 4), low: expect.closeTo(11.3366, 4), high: expect.closeTo(37.271, 4) },
    active: 1,
    eligible: true,
    state: "retained",
    preset: false,
    expectedSpend: null,
  });
  expect(row.nextVisitByDay).toHaveLength(28);
});

test("a very vague prior still gives dates", async () => {
  const [row] = await rowsOf(log("once.csv", ["bo,2026-01-05"]), "--model", "classic", "--prior", "0.05,0.01");
  expect(row.window.to).toBe(formatDay(MONDAY + 3650));
});

test("a sampled prior is reported on standard error", async () => {
  expect((await forecast(cafe, "--model", "classic", "--json")).stderr).toMatch(/acceptance rate \d\d%, R-hat 1\.0/);
});

test("the order of the rows, and a second stamp on a day, change nothing", async () => {
  const muddled = log("muddled.csv", [...visits, ...visits.slice(0, 200)].reverse());
  expect(byCustomer(await rowsOf(muddled))).toEqual(byCustomer(await rowsOf(cafe)));
});

test("visits from --as-of on change nothing, and customers first seen then are skipped and counted", async () => {
  const asOf = formatDay(MONDAY + 120);
  const earlier = log(
    "earlier.csv",
    visits.filter((line) => line.split(",")[1] < asOf),
  );
  const { stdout, stderr } = await forecast(cafe, "--as-of", asOf, "--json");
  expect(JSON.parse(stdout)).toEqual(await rowsOf(earlier, "--as-of", asOf));
  expect(stderr).toContain(`before ${asOf}: ${customers.filter(({ days }) => days[0] >= MONDAY + 120).length}.`);
});

test("expected spend follows a customer's own amounts, or the store's", async () => {
  const lines = ["ann,2026-01-05,10.00", "ann,2026-01-12,30.00", "bo,2026-01-12,", "cy,2026-01-12,50.00"];
  const { ann, bo } = byCustomer(await rowsOf(log("amounts.csv", lines, "customer,date,amount")));
  expect(ann.expectedSpend).toBe(Math.round(2000 * ann.expectedVisits));
  expect(bo.expectedSpend).toBe(Math.round(3000 * bo.expectedVisits));
});

test("an empty log gives no rows, and a thin one says that a preset answered", async () => {
  expect(await rowsOf(log("empty.csv", []))).toEqual([]);
  const { stdout, stderr } = await forecast(steady, "--json");
  expect(JSON.parse(stdout)[0].preset).toBe(true);
  expect(stderr).toContain("a preset's answers");
});

test("the table lists the likeliest customers, or all of them", async () => {
  const customersListed = (text) => text.match(/^c\d+ /gm).length;
  const { stdout } = await forecast(cafe);
  expect(customersListed(stdout)).toBe(25);
  expect(stdout).toContain("275 more");
  expect(customersListed((await forecast(cafe, "--all")).stdout)).toBe(300);
});

test.each([
  [["--as-of", "2026-02-30"], "a date that exists"],
  [["--model", "classic", "--prior", "1.33"], "two numbers"],
  [["--model", "classic", "--prior", "1.33,33"], "the mean visits a day"],
  [["--prior", "1.33,0.03"], "needs --model classic"],
  [["--usual-cycle", "0"], "a number of days"],
])("%j is refused with the cause", async (args, cause) => {
  expect(await forecast(steady, ...args)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
