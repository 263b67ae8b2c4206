import { expect, test } from "vitest";
import { buildServer } from "../../src/http/server.js";
import { useWorld } from "../support/world.js";

const world = useWorld({ TRUST_PROXY: "loopback, 10.1.0.0/16" });

async function callerSeen(app, remoteAddress) {
  const server = await buildServer(app, undefined);
  server.get("/caller", { config: { access: "public" } }, ({ ip, protocol }) => `${protocol} ${ip}`);
  const headers = { "x-forwarded-for": "203.0.113.9", "x-forwarded-proto": "https" };
  const { body } = await server.inject({ url: "/caller", remoteAddress, headers });
  await server.close();
  return body;
}

test("forwarding headers are believed from the listed proxies alone, and by default from none", async () => {
  const { app } = world;
  expect(await callerSeen(app, "10.1.2.3")).toBe("https 203.0.113.9");
  expect(await callerSeen(app, "10.2.2.3")).toBe("http 10.2.2.3");
  const byDefault = { ...app, config: { ...app.config, trustedProxies: undefined } };
  expect(await callerSeen(byDefault, "127.0.0.1")).toBe("http 127.0.0.1");
});
