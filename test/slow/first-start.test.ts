import { expect, onTestFinished, test, vi } from "vitest";
import { regulars, startServer } from "../support/command.js";
import { PASSWORD, PIN } from "../support/counter.js";
import { emptyStorage } from "../support/storage.js";
import { caller, ZONE } from "../support/world.js";

const store = { name: "Corner Cafe", zone: ZONE, country: "US" };
const owner = { name: "Owner", login: "Owner@Example.com", password: PASSWORD, pin: PIN };
const tokenIn = (path) => path.split("#")[1];

test("a first start prints the link, and the command then prints one that resets the password", async () => {
  const { env, remove } = await emptyStorage();
  const server = await startServer(env);
  onTestFinished(() => server.stop().then(remove));
  await vi.waitFor(() => expect(server.stdout).toContain(`${server.url}/setup#`), 30_000);
  const token = tokenIn(server.stdout).trim();
  const send = (path, body) => caller(server.url)("POST", path, body);
  expect((await send("/v1/setup", { token, store, owner })).status).toBe(200);

  const [, reset] = /\/setup#(\S+)/.exec((await regulars(["sign-in-link"], env)).stdout);
  expect((await send("/v1/setup/password", { token: reset, password: "a new password" })).status).toBe(200);
});
