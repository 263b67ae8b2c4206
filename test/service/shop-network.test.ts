import { afterEach, expect, test } from "vitest";
import { privateAddresses, shopNetworkOf } from "../../src/http/shop-network.js";
import { ADMIN_TOKEN, useWorld } from "../support/world.js";

const world = useWorld();

let stop = null;
afterEach(() => stop?.());

/** Other loopback addresses stand in for the computer's own on the shop's network. */
async function start(addresses, host = "127.0.0.1") {
  stop = await shopNetworkOf(world.app).start({ host, url: world.url, handle: world.server.routing }, () => addresses);
}

const urlAt = (address) => world.url.replace("127.0.0.1", address);
const turn = (shop, enabled) => shop.owner.ok("PUT", "/v1/shop-network", { enabled });
const reach = (address, token, path = "/v1/counter") =>
  fetch(urlAt(address) + path, { headers: { authorization: `Bearer ${token}`, connection: "close" } }).then(
    ({ status }) => status,
    (error) => error.cause.code,
  );

test("the switch opens and shuts the way at once, and a pairing code points there", async () => {
  const shop = await world.openShop();
  await start(["127.0.0.2"]);
  expect(await shop.owner.ok("GET", "/v1/shop-network")).toEqual({ enabled: false, switchable: true, addresses: [] });
  expect(await reach("127.0.0.2", shop.tabletToken)).toBe("ECONNREFUSED");

  expect((await turn(shop, true)).addresses).toEqual([urlAt("127.0.0.2")]);
  expect(await reach("127.0.0.2", shop.tabletToken)).toBe(200);
  expect((await shop.owner.ok("POST", "/v1/pairings", { name: "Front" })).address).toBe(
    `${urlAt("127.0.0.2")}/counter/`,
  );

  await turn(shop, false);
  expect(await reach("127.0.0.2", shop.tabletToken)).toBe("ECONNREFUSED");
});

test("it lets in neither another store nor the admin", async () => {
  const [shop, other] = [await world.openShop(), await world.openShop()];
  await start(["127.0.0.2"]);
  await turn(shop, true);
  expect(await reach("127.0.0.2", other.tabletToken)).toBe(403);
  expect(await reach("127.0.0.2", ADMIN_TOKEN, "/v1/stores")).toBe(401);
  expect(await other.owner.ok("GET", "/v1/shop-network")).toMatchObject({ enabled: false, addresses: [] });
});

test("it stays on over a restart, and follows the computer to a new address", async () => {
  const shop = await world.openShop();
  await start(["127.0.0.2"]);
  await turn(shop, true);
  await stop();
  expect(await reach("127.0.0.2", shop.tabletToken)).toBe("ECONNREFUSED");

  const addresses = ["127.0.0.2"];
  await start(addresses);
  expect(await reach("127.0.0.2", shop.tabletToken)).toBe(200);
  addresses[0] = "127.0.0.3";
  await shopNetworkOf(world.app).sync();
  expect(await reach("127.0.0.2", shop.tabletToken)).toBe("ECONNREFUSED");
  expect(await reach("127.0.0.3", shop.tabletToken)).toBe(200);
});

test("a server that was told to listen everywhere has nothing to switch", async () => {
  const shop = await world.openShop();
  await start(["127.0.0.2"], "0.0.0.0");
  expect(await turn(shop, false)).toEqual({ enabled: true, switchable: false, addresses: [urlAt("127.0.0.2")] });
});

test("only private addresses count as the shop's network", () => {
  const at = (...addresses) =>
    addresses.map((address) => ({ address, family: address.includes(":") ? "IPv6" : "IPv4" }));
  const interfaces = {
    lo: at("127.0.0.1"),
    wlan0: at("192.168.1.20", "2001:db8::1"),
    eth0: at("203.0.113.7", "172.32.0.1", "10.0.0.5"),
    docker0: at("172.17.0.1"),
  };
  expect(privateAddresses(interfaces)).toEqual(["192.168.1.20", "10.0.0.5"]);
});
