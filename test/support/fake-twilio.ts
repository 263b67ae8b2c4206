import { randomBytes } from "node:crypto";
import formBody from "@fastify/formbody";
import { fastify } from "fastify";

export const ACCOUNT = { accountSid: `AC${"1".repeat(32)}`, authToken: "a-token-for-the-fake", from: "+12025550100" };

/**
 * Twilio's REST API on loopback, as far as Regulars uses it. `onCreate(message)` decides each text's fate by returning
 * nothing, or `{ status, code }` for an error, `{ hangUp: true }` for no answer, and `accept: true` to send it anyway.
 */
export async function startFakeTwilio(clock) {
  const server = fastify({ forceCloseConnections: true });
  await server.register(formBody);

  const newMessage = (fields) => ({ sid: `SM${randomBytes(16).toString("hex")}`, at: clock.now(), ...fields });
  const twilio = {
    url: "",
    /** Texts that were accepted, and so reached a phone. */
    sent: [],
    inbox: [],
    calls: 0,
    /** Whether a queued text has been delivered by the time it is asked after. */
    delivers: false,
    onCreate: () => {},
    onRead: () => {},
    reply: (from, body, to = ACCOUNT.from) => twilio.inbox.push(newMessage({ from, to, body, status: "received" })),
    reset: () => Object.assign(twilio, { sent: [], inbox: [], calls: 0, onCreate: () => {}, onRead: () => {} }),
    close: () => server.close(),
  };

  const asResource = ({ sid, to, from, body, status, errorCode = null, at }) => {
    const direction = status === "received" ? "inbound" : "outbound-api";
    return { sid, to, from, body, status, direction, error_code: errorCode, date_created: new Date(at).toUTCString() };
  };
  const fail = (request, reply, { hangUp, status, code }) => {
    if (!hangUp) return reply.code(status).send({ code, status, message: "Refused by the fake" });
    reply.hijack();
    request.socket.destroy();
  };

  server.addHook("preHandler", async (request, reply) => {
    const credentials = Buffer.from(`${ACCOUNT.accountSid}:${ACCOUNT.authToken}`).toString("base64");
    if (request.headers.authorization !== `Basic ${credentials}`)
      return fail(request, reply, { status: 401, code: 20003 });
    const fault = request.method === "GET" && twilio.onRead();
    if (fault) return fail(request, reply, fault);
  });

  const account = `/2010-04-01/Accounts/${ACCOUNT.accountSid}`;
  server.get(`${account}.json`, () => ({ status: "active", type: "Full" }));
  server.get(`${account}/IncomingPhoneNumbers.json`, ({ query }) => ({
    incoming_phone_numbers: query.PhoneNumber === ACCOUNT.from ? [{ capabilities: { sms: true } }] : [],
  }));
  server.get("/v1/Services/:sid", ({ params }) => params);
  server.get("/v1/Services/:sid/PhoneNumbers", () => ({
    phone_numbers: [{ phone_number: ACCOUNT.from }],
    meta: { key: "phone_numbers" },
  }));
  server.get("/v1/Services/:sid/ShortCodes", () => ({ short_codes: [], meta: { key: "short_codes" } }));
  server.get(`${account}/Messages/:sid.json`, ({ params }) => {
    const message = twilio.sent.find(({ sid }) => sid === params.sid);
    if (twilio.delivers && message.status === "queued") message.status = "delivered";
    return asResource(message);
  });
  server.get(`${account}/Messages.json`, ({ query }) => ({
    messages: [...twilio.sent, ...twilio.inbox]
      .filter(({ to }) => to === query.To)
      .reverse()
      .map(asResource),
  }));
  server.post(`${account}/Messages.json`, async (request, reply) => {
    const { To, From, MessagingServiceSid, Body, ValidityPeriod, StatusCallback } = request.body;
    const message = newMessage({ to: To, from: From ?? MessagingServiceSid, body: Body, status: "queued" });
    Object.assign(message, { validity: Number(ValidityPeriod), callback: StatusCallback });
    twilio.calls++;
    const fault = await twilio.onCreate(message);
    if (!fault || fault.accept) twilio.sent.push(message);
    return fault ? fail(request, reply, fault) : reply.code(201).send(asResource(message));
  });

  twilio.url = await server.listen({ host: "127.0.0.1", port: 0 });
  return twilio;
}
