import { join } from "node:path";
import { expect, test } from "vitest";
import { receiveReply } from "../../src/messaging/inbox/receive-reply.js";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { getStore } from "../../src/stores/store.js";
import { scratchFolder } from "../support/backups.js";
import { regulars } from "../support/command.js";

test("a doubtful reply is listed with its id, and decided", async () => {
  const data = join(scratchFolder(), "data");
  const run = (...args) => regulars([...args, "--data", data]);
  const created = await run(
    "store",
    "create",
    "--name",
    "Cafe",
    "--zone",
    "America/Toronto",
    "--country",
    "CA",
    "--json",
  );
  const app = await openApp(readConfig({ REGULARS_DATA: data }));
  const inbound = { sid: "SM1", from: "+14165550102", body: "Too many texts", at: app.clock.now() };
  await receiveReply(app, await getStore(app, JSON.parse(created.stdout).id), inbound);
  await app.close();

  expect((await run("texts", "replies", "--undecided")).stdout).toMatch(/^SM1 .* Too many texts/m);
  expect((await run("texts", "decide", "SM1", "stop")).stdout).toContain("doubtful, then stop");
  expect(await run("texts", "decide", "SM1", "ordinary")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("opted out already"),
  });
});
