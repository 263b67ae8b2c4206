import { seal } from "../../src/stores/staff/seal.js";

export const PIN = "4821";
export const PASSWORD = "flat white, no sugar";

/** A shop with a barista who has a PIN, and a code that pairs its tablet. */
export async function shopWithStaff(world, details) {
  const shop = await world.openShop(details);
  const barista = await shop.owner.ok("POST", "/v1/accounts", { name: "Barista", pin: PIN });
  const pairing = await shop.owner.ok("POST", "/v1/pairings", { name: "Front" });
  return { ...shop, barista, pairing };
}

/** A paired tablet, as the API sees it. `approved(pin)` gives a caller that carries the approval. */
export async function pairTablet(world, code) {
  const { token } = await world.as().ok("POST", "/v1/counter/pair", { code });
  const call = world.as(token);
  const { pinKey } = await call.ok("GET", "/v1/counter");
  const tryPin = (pin) => call("POST", "/v1/counter/approval", { sealedPin: seal(pin, pinKey) });
  const approved = async (pin = PIN) => world.as(token, { "regulars-approval": (await tryPin(pin)).body.approval });
  return { token, call, tryPin, approved };
}

/** A caller that carries the cookie which this answer set. */
export function withCookie(world, { headers }, otherHeaders = {}) {
  return world.as(undefined, { cookie: headers.get("set-cookie").split(";")[0], ...otherHeaders });
}

/** Adds an account to the shop and signs it in. */
export async function signedIn(world, shop, login, role = "staff") {
  const account = await shop.owner.ok("POST", "/v1/accounts", { name: login, role, login, password: PASSWORD });
  const answer = await world.as()("POST", "/v1/session", { login, password: PASSWORD });
  return { ...account, answer, call: withCookie(world, answer) };
}
