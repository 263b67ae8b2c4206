import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/backups.js";
import { regulars } from "../support/command.js";
import { freePort } from "../support/servers.js";

test("a database that cannot be reached is named, without its password", async () => {
  const place = `127.0.0.1:${await freePort()}`;
  const env = { DATABASE_URL: `postgresql://shop:hunter2@${place}/shop`, REDIS_URL: `redis://${place}` };
  expect(await regulars(["serve", "--port", "0"], env)).toMatchObject({
    code: 1,
    stderr: `error: PostgreSQL at ${place}/shop cannot be used: connect ECONNREFUSED ${place}. Check DATABASE_URL.\n`,
  });
});

test("so is a data folder that cannot be made", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  expect((await regulars(["serve", "--port", "0", "--data", file], {})).stderr).toContain(
    `The data in ${file} cannot be opened`,
  );
});
