import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { fileOf } from "../imports/files.js";
import { SQUARE_CUSTOMERS, SQUARE_SALES } from "../imports/tills.js";
import { regulars, startServer } from "../support/command.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-import-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("an import outlives a killed server as nothing, and then works with no server at all", async () => {
  const env = { REGULARS_DATA: join(folder, "data"), TMPDIR: folder };
  const run = (...args) => regulars(args, env);
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  const server = await startServer(env);
  onTestFinished(() => server.stop());
  const { id, ownerToken } = await json(
    "store",
    "create",
    "--name",
    "Cafe",
    "--zone",
    "America/New_York",
    "--country",
    "US",
  );

  const sales = fileOf(`${SQUARE_SALES}2025-02-30,,,,,,p1,Payment,,SQ-A,\n`);
  expect(await json("import", sales, "--preview")).toMatchObject({ imported: 4, withoutPhone: 2 });
  expect(await run("import", fileOf("Date;Phone\n03/04/25;+14155550111"))).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("--date-order"),
  });

  const body = new FormData();
  body.set(
    "file",
    new Blob([
      "customer,date\n",
      ...Array.from({ length: 200_000 }, (_, i) => `c${i % 500},${40_000 + Math.floor(i / 500)}\n`),
    ]),
  );
  const headers = { authorization: `Bearer ${ownerToken}`, accept: "application/x-ndjson" };
  const answer = (await fetch(`${server.url}/v1/imports`, { method: "POST", body, headers })).body.getReader();
  while (!Buffer.from((await answer.read()).value).includes('"progress":0.'));
  server.child.kill("SIGKILL");
  await once(server.child, "exit");

  const rejected = join(folder, "rejected.csv");
  const result = await json(
    "import",
    sales,
    "--store",
    id,
    "--customers",
    fileOf(SQUARE_CUSTOMERS),
    "--rejected",
    rejected,
  );
  expect(result).toMatchObject({ imported: 4, duplicates: 0, rejected: 1 });
  expect(readFileSync(rejected, "utf8")).toContain('8,"""2025-02-30"" is not a date."');
  expect(statSync(rejected).mode & 0o077).toBe(0);
  expect(await json("export", "customers")).toMatchObject([
    { phone: "+14155550122", visitDays: 1 },
    { phone: "+14155550111", visitDays: 2, cycleDays: expect.any(Number) },
  ]);
});
