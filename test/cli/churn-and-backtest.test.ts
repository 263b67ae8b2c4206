import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { formatDay } from "../../src/model/day.js";
import { simulateShop } from "../../src/model/simulate.js";
import { regulars } from "../support/command.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const matrix = (name, ...rows) => file(name, `\uFEFF${JSON.stringify({ states: ["in", "out"], matrix: rows })}`);

const { customers } = simulateShop({ trade: "restaurant", customers: 300, days: 500, start: 20_000, seed: 1 });
const rows = customers.flatMap(({ key, days }) => days.map((day) => `member-${key},${formatDay(day)}`));
const log = file("a&b.csv", ["customer,date", ...rows].join("\n"));

describe("churn", () => {
  it("builds the chain from a log, with a what-if", async () => {
    const report = JSON.parse((await regulars(["churn", log, "--what-if", "dormant:returned=40%", "--json"])).stdout);
    expect(Object.keys(report.timeToAbsorption)).toEqual(["new", "retained", "dormant", "returned"]);
    expect(report.stationary).toBeNull();
    expect(report.whatIf.matrix[2][3]).toBe(0.4);
    expect(report.whatIf.timeToAbsorption.dormant).toBeGreaterThan(report.timeToAbsorption.dormant);
  });

  it("prints tables by the monthly rule", async () => {
    const { stdout } = await regulars(["churn", log, "--rule", "monthly-without-churn"]);
    expect(stdout).toMatch(/long run.*\nstate +share\nnew +0\.0%/);
  });

  it("analyses a matrix", async () => {
    const path = matrix("good.json", [0.75, 0.25], [0, 1]);
    const report = JSON.parse((await regulars(["churn", "--matrix", path, "--json"])).stdout);
    expect(report).toMatchObject({ stationary: null, timeToAbsorption: { in: 4 } });
    expect((await regulars(["churn", "--matrix", path])).stdout).toMatch(/Months until out.*\n.*\nin +4\.0/);
  });

  it.each([
    [["--matrix", matrix("leaky.json", [0.7, 0.2], [0, 1])], /not stochastic.*"in" sums to 0\.9/],
    [["--matrix", matrix("still.json", [1, 0], [0, 1])], /no answer.*nothing ever moves/],
    [["--matrix", log], /cannot be read as JSON/],
    [[], /either a visit log or --matrix/],
    [[log, "--what-if", "dormant"], /FROM:TO=CHANCE/],
  ])("refuses bad input with its cause", async (args, cause) => {
    expect(await regulars(["churn", ...args, "--json"])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(cause),
    });
  });
});

describe("backtest", () => {
  it("prints JSON alone, and writes a page that stands by itself", async () => {
    const path = join(folder, "report.html");
    const report = JSON.parse((await regulars(["backtest", log, "--cutoff", "20", "--html", path, "--json"])).stdout);
    expect(report).toMatchObject({ cutoffDays: 20, log: { customers: 300, visitDays: rows.length } });
    const page = readFileSync(path, "utf8");
    expect(page).toContain("<h1>Backtest of a&amp;b.csv</h1>");
    expect(page).toContain(`<td>${report.cutOffs[0].date}</td>`);
    expect(page.match(/<canvas role/g)).toHaveLength(3);
    expect(page).not.toMatch(/<[^<>]* (src|href)=|sourceMappingURL|member-c/);
  });

  it("summarises the classic model, and claims no cause", async () => {
    const summary = (await regulars(["backtest", log, "--model", "classic"])).stdout.replace(/\s+/g, " ");
    expect(summary).toMatch(/classic model.*always yes \d.*who and when, not cause.*14 \(in use\)/);
  });

  it("will not write its page over a log", async () => {
    expect((await regulars(["backtest", log, "--html", log])).code).toBe(2);
    expect(readFileSync(log, "utf8")).toMatch(/^customer,date/);
  });
});
