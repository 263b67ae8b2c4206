import { subscribe } from "node:diagnostics_channel";
import { seal } from "../../src/stores/staff/seal.js";
import { PASSWORD, PIN } from "./counter.js";
import { ACCOUNT } from "./fake-twilio.js";
import { formOf } from "./uploads.js";

/** Every route of each server built from now on, as Fastify itself registers it. */
export function watchRoutes() {
  const routes = [];
  subscribe("fastify.initialization", ({ fastify }) =>
    fastify.addHook("onRoute", ({ method: methods, url, config, schema }) => {
      for (const method of [methods].flat().filter((one) => one !== "HEAD")) {
        routes.push({ name: `${method} ${url}`, method, url, ...config, takesBody: Boolean(schema?.body) });
      }
    }),
  );
  return routes;
}

/** Each route that takes no token or session, with what guards it instead. */
export const PUBLIC = {
  "GET /healthz": "holds no data",
  "GET /livez": "holds no data",
  "GET /metrics": "the metrics token, which the route checks itself",
  "GET /openapi.json": "holds no data",
  "GET /*": "a built page",
  "GET /assets/:file([\\w-][\\w.-]*)": "a built file",
  "GET /counter": "a built page",
  "GET /counter/": "a built page",
  "GET /counter/sw.js": "a built file",
  "GET /v1/setup": "says only whether there is a store",
  "POST /v1/setup": "a link",
  "POST /v1/setup/check": "a link",
  "POST /v1/setup/demo": "a link",
  "POST /v1/setup/owner": "a link",
  "POST /v1/setup/password": "a link",
  "POST /v1/session": "a password",
  "POST /v1/counter/pair": "a pairing code",
  "GET /twilio/:storeId": "holds no data",
  "POST /twilio/:storeId/inbound": "Twilio's signature",
  "POST /twilio/:storeId/status/:messageId": "Twilio's signature",
  "POST /line/:storeId": "LINE's signature",
  "GET /u/:token": "a signed link",
  "POST /u/:token": "a signed link",
};

export const WITHOUT_PIN = ["GET /v1/counter", "POST /v1/counter/approval", "POST /v1/counter/moved-queue"];

export const TABLET_WORK = [
  ...WITHOUT_PIN,
  "POST /v1/visits",
  "POST /v1/visits/batch",
  "POST /v1/visits/:id/undo",
  "POST /v1/cards/lookup",
  "POST /v1/cards/opening-balance",
  "POST /v1/cards/redeem",
  "POST /v1/cards/changes/:id/undo",
  "POST /v1/offers/redeem",
  "POST /v1/consent/lookup",
  "POST /v1/consent/opt-out",
  "POST /v1/consent/rejoin",
];

export const STAFF_WORK = [
  "GET /v1/session",
  "DELETE /v1/session",
  "PUT /v1/session/password",
  "GET /v1/today",
  "GET /v1/coverage",
  "GET /v1/customers",
  "GET /v1/customers/:id",
  "PATCH /v1/customers/:id",
  "POST /v1/customers/lookup",
  "GET /v1/messages",
  "GET /v1/messages/planned",
  "GET /v1/replies",
];

/**
 * A good request to each route that takes input, about the things of `shop` wherever it can name one.
 * `fill` goes in the address. With `named`, another store must be told that there is no such thing.
 */
export function requestsAbout(shop) {
  const { phone, customerId, importId, branchId } = shop;
  const reason = { reason: "A slip" };
  const file = formOf(`customer,date\n${shop.memberCode},2026-04-20\n`);
  return {
    "POST /v1/visits": { body: { id: "new-visit", phone } },
    "POST /v1/visits/batch": { body: { visits: [{ id: "new-batch", phone, smsConsent: true }] } },
    "POST /v1/visits/:id/undo": { fill: shop.visitKey, body: reason, named: true },
    "POST /v1/cards/lookup": { body: { phone } },
    "POST /v1/cards/opening-balance": { body: { id: "new-paper", phone, stamps: 20 } },
    "POST /v1/cards/redeem": { body: { id: "new-reward", phone } },
    "POST /v1/cards/changes/:id/undo": { fill: shop.entryKey, body: reason, named: true },
    "POST /v1/offers/redeem": { body: { id: "new-offer", code: shop.offerCode }, named: true },
    "POST /v1/consent/lookup": { body: { phone } },
    "POST /v1/consent/opt-out": { body: { phone } },
    "POST /v1/consent/rejoin": { body: { phone } },
    "POST /v1/counter/approval": { body: { sealedPin: seal(PIN, shop.counter.pinKey) }, named: true },
    "POST /v1/counter/moved-queue": { body: { sealedQueue: seal("[]", shop.counter.queueKey) }, named: true },
    "PATCH /v1/store": { body: { settings: { capDays: 21 } } },
    "PUT /v1/store/mail": { body: shop.mailServer },
    "PUT /v1/store/sender": { body: ACCOUNT },
    "PUT /v1/store/line": { body: shop.lineAccount },
    "PATCH /v1/store/line": { body: { monthlyBudget: 50 } },
    "POST /v1/store/doctor/fix": { body: { code: "sample-reply" } },
    "PUT /v1/store/live": { body: { live: false } },
    "PUT /v1/store/paused": { body: { paused: false } },
    "PUT /v1/shop-network": { body: { enabled: true } },
    "POST /v1/branches": { body: { name: "Station" } },
    "POST /v1/tablets": { body: { name: "Till", branchId }, named: true },
    "DELETE /v1/tablets/:id": { fill: shop.tabletId, named: true },
    "POST /v1/pairings": { body: { name: "Front", branchId }, named: true },
    "PUT /v1/session/password": { body: { current: PASSWORD, password: PASSWORD } },
    "POST /v1/accounts": { body: { name: "Weekend help" } },
    "PATCH /v1/accounts/:id": { fill: shop.staff.id, body: { role: "owner" }, named: true },
    "DELETE /v1/accounts/:id": { fill: shop.staff.id, named: true },
    "POST /v1/sign-in-links": { body: { login: shop.staff.login }, named: true },
    "GET /v1/customers/:id": { fill: customerId, named: true },
    "GET /v1/customers/:id/export": { fill: customerId, named: true },
    "POST /v1/customers/lookup": { body: { phone: shop.otherPhone }, named: true },
    "PATCH /v1/customers/:id": { fill: customerId, body: { booking: "2026-06-01" }, named: true },
    "POST /v1/customers/:id/merge": { fill: customerId, body: { otherId: shop.spareIds[0] }, named: true },
    "POST /v1/customers/:id/merge/preview": { fill: customerId, body: { otherId: shop.spareIds[1] }, named: true },
    "DELETE /v1/customers/:id": { fill: shop.spareIds[1], named: true },
    "PUT /v1/members/:code/phone": { fill: shop.memberCode, body: { phone: "+12025550190" }, named: true },
    "POST /v1/campaigns/:campaign/preview": { fill: "return", body: {} },
    "POST /v1/closures/answer": { body: { from: "2026-04-01", wasShut: true }, named: true },
    "POST /v1/replies/:id/decision": { fill: shop.replyId, body: { decision: "ordinary" }, named: true },
    "POST /v1/churn": { body: {} },
    "POST /v1/churn/matrix": { body: { states: ["here"], matrix: [[1]] } },
    "POST /v1/imports/preview": { body: file },
    "POST /v1/imports": { body: file },
    "GET /v1/imports/:id/rejected": { fill: importId, named: true },
    "POST /v1/imports/:id/undo": { fill: importId, named: true },
    "GET /v1/exports/:kind": { fill: "customers" },
  };
}

export async function send(world, headers, { method, url }, { fill, body } = {}) {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(world.url + url.replace(/:\w+/, fill), {
    method,
    headers: { ...headers, ...(isJson && { "content-type": "application/json" }) },
    body: isJson ? JSON.stringify(body) : body,
  });
  return { status: response.status, text: await response.text() };
}
