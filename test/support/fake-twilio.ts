import { randomBytes } from "node:crypto";
import formBody from "@fastify/formbody";
import { fastify } from "fastify";
import { pageOf, resourcesOf, sentAt, sidOfNumber } from "./twilio-resources.js";

export const ACCOUNT = { accountSid: `AC${"1".repeat(32)}`, authToken: "a-token-for-the-fake", from: "+12025550100" };
/** A standard key, which may do all but read the account itself. */
export const API_KEY = { apiKeySid: `SK${"3".repeat(32)}`, authToken: "a-secret-for-the-fake" };
export const SERVICE = `MG${"2".repeat(32)}`;
/** Where a newly bought number sends its texts. */
export const SAMPLE_URL = "https://demo.twilio.com/welcome/sms/reply";

const STOPS = /^(stop|stopall|unsubscribe|cancel|end|quit|revoke|optout)$/i;
const STARTS = /^(start|unstop|yes)$/i;
const gmtDay = (time) => new Date(time).toISOString().slice(0, 10);

const initialState = () => ({
  /** Texts that were accepted, and so reached a phone. */
  sent: [],
  inbox: [],
  /** What a number that still has the sample URL wrote back. */
  autoReplies: [],
  /** The pairs of a sender and a person that a lone STOP has blocked. */
  blocked: new Set(),
  calls: 0,
  account: { status: "active", type: "Full" },
  numbers: { [ACCOUNT.from]: {} },
  services: { [SERVICE]: { senders: [ACCOUNT.from], defersToNumber: true, isRegistered: true } },
  mostAPage: 1000,
  onCreate: () => {},
  onRead: () => {},
});

/**
 * Twilio's REST API on loopback, as far as Regulars uses it. `onCreate(message)` decides each text's fate by returning
 * nothing, or `{ status, code }` for an error, `{ hangUp: true }` for no answer, and `accept: true` to send it anyway.
 * It calls no webhook: a test that wants one makes the call itself.
 */
export async function startFakeTwilio(clock) {
  const server = fastify({ forceCloseConnections: true });
  await server.register(formBody);
  const as = resourcesOf(ACCOUNT.accountSid);

  const newMessage = (fields) => ({ sid: `SM${randomBytes(16).toString("hex")}`, at: clock.now(), ...fields });
  const serviceWith = (sender) =>
    Object.keys(twilio.services).find((sid) => twilio.services[sid].senders.includes(sender));
  // A STOP to one sender of a service holds for all of them.
  const pairOf = (sender, person) => `${serviceWith(sender) ?? sender} ${person}`;

  function receive(from, body, to = ACCOUNT.from) {
    const service = twilio.services[serviceWith(to)];
    const isLoneShortCode = !service && !to.startsWith("+");
    if (STOPS.test(body.trim()) && !isLoneShortCode) twilio.blocked.add(pairOf(to, from));
    if (STARTS.test(body.trim())) twilio.blocked.delete(pairOf(to, from));
    if (service && !service.defersToNumber && !service.inboundUrl) return;
    twilio.inbox.push(newMessage({ from, to, body, status: "received" }));
    const url = service && !service.defersToNumber ? service.inboundUrl : twilio.numbers[to]?.smsUrl;
    if (url !== SAMPLE_URL || twilio.blocked.has(pairOf(to, from))) return;
    const sample = "Thanks for the message. Configure your number's SMS URL to change this message.";
    twilio.autoReplies.push(
      newMessage({ from: to, to: from, body: sample, status: "delivered", direction: "outbound-reply" }),
    );
  }

  const twilio = {
    url: "",
    ...initialState(),
    /** Whether a queued text has been delivered by the time it is asked after. */
    delivers: false,
    reply: receive,
    reset: () => Object.assign(twilio, initialState()),
    close: () => server.close(),
  };

  const fail = (request, reply, { hangUp, status, code }) => {
    const more_info = `https://www.twilio.com/docs/errors/${code}`;
    if (!hangUp) return reply.code(status).send({ code, status, message: "Refused by the fake", more_info });
    reply.hijack();
    request.socket.destroy();
  };
  const notFound = (request, reply) => fail(request, reply, { status: 404, code: 20404 });
  const list = (request, key, items) => pageOf(request, key, items, twilio.mostAPage);
  const account = `/2010-04-01/Accounts/${ACCOUNT.accountSid}`;

  server.setNotFoundHandler(notFound);
  server.addHook("preHandler", async (request, reply) => {
    const bears = (user, password) => request.headers.authorization === `Basic ${btoa(`${user}:${password}`)}`;
    const isAllowed =
      bears(ACCOUNT.accountSid, ACCOUNT.authToken) ||
      (bears(API_KEY.apiKeySid, API_KEY.authToken) && request.url !== `${account}.json`);
    if (!isAllowed) return fail(request, reply, { status: 401, code: 20003 });
    const fault = request.method === "GET" && twilio.onRead();
    if (fault) return fail(request, reply, fault);
    if (request.params.service && !twilio.services[request.params.service]) return notFound(request, reply);
  });

  server.get(`${account}.json`, () => as.account(twilio.account));
  server.get(`${account}/IncomingPhoneNumbers.json`, (request) => {
    const numbers = Object.entries(twilio.numbers).filter(([number]) =>
      number.includes(request.query.PhoneNumber ?? ""),
    );
    return list(
      request,
      "incoming_phone_numbers",
      numbers.map((entry) => as.number(...entry)),
    );
  });
  server.post(`${account}/IncomingPhoneNumbers/:sid.json`, (request, reply) => {
    const number = Object.keys(twilio.numbers).find((one) => sidOfNumber(one) === request.params.sid);
    if (!number) return notFound(request, reply);
    const { SmsUrl: smsUrl, SmsMethod: smsMethod } = request.body;
    return as.number(number, Object.assign(twilio.numbers[number], { smsUrl, smsMethod }));
  });

  server.get("/v1/Services", (request) =>
    list(
      request,
      "services",
      Object.entries(twilio.services).map((entry) => as.service(...entry)),
    ),
  );
  server.get("/v1/Services/:service", ({ params: { service } }) => as.service(service, twilio.services[service]));
  server.post("/v1/Services/:service", ({ params, body }) => {
    const service = twilio.services[params.service];
    if (body.InboundRequestUrl !== undefined) service.inboundUrl = body.InboundRequestUrl || null;
    if (body.UseInboundWebhookOnNumber) service.defersToNumber = body.UseInboundWebhookOnNumber === "true";
    return as.service(params.service, service);
  });
  for (const [path, key, pattern, asResource] of [
    ["PhoneNumbers", "phone_numbers", /^\+/, as.pooledNumber],
    ["ShortCodes", "short_codes", /^\d+$/, as.pooledShortCode],
    ["AlphaSenders", "alpha_senders", /[a-z]/i, as.pooledName],
  ]) {
    server.get(`/v1/Services/:service/${path}`, (request) => {
      const { service } = request.params;
      const senders = twilio.services[service].senders.filter((sender) => pattern.test(sender));
      return list(
        request,
        key,
        senders.map((sender) => asResource(service, sender)),
      );
    });
  }

  server.get(`${account}/Messages/:sid.json`, (request, reply) => {
    const message = twilio.sent.find(({ sid }) => sid === request.params.sid);
    if (!message) return notFound(request, reply);
    if (twilio.delivers && message.status === "queued") message.status = "delivered";
    return as.message(message);
  });
  server.get(`${account}/Messages.json`, (request) => {
    const { To, From, DateSent: on, "DateSent>": after = on, "DateSent<": before = on } = request.query;
    // The filters go by whole GMT days, and pass over what has not been sent yet.
    const isInDates = (message) => {
      const day = sentAt(message) && gmtDay(message.at);
      return (!after || (day && day >= after.slice(0, 10))) && (!before || (day && day <= before.slice(0, 10)));
    };
    const newestFirst = [...twilio.sent, ...twilio.inbox, ...twilio.autoReplies]
      .filter(
        (message) => message.to === (To ?? message.to) && message.from === (From ?? message.from) && isInDates(message),
      )
      .reverse()
      .sort((a, b) => b.at - a.at);
    return list(request, "messages", newestFirst.map(as.message));
  });
  server.post(`${account}/Messages.json`, async (request, reply) => {
    const { To, From, MessagingServiceSid, Body, ValidityPeriod, StatusCallback } = request.body;
    const message = newMessage({ to: To, from: From ?? MessagingServiceSid, body: Body, status: "queued" });
    Object.assign(message, { validity: Number(ValidityPeriod), callback: StatusCallback });
    twilio.calls++;
    const service = twilio.services[MessagingServiceSid];
    if (MessagingServiceSid && !service?.senders.length)
      return fail(request, reply, { status: 400, code: service ? 21704 : 21701 });
    if (twilio.blocked.has(pairOf(message.from, To))) return fail(request, reply, { status: 400, code: 21610 });
    const fault = await twilio.onCreate(message);
    if (!fault || fault.accept) twilio.sent.push(message);
    return fault ? fail(request, reply, fault) : reply.code(201).send(as.message(message));
  });

  twilio.url = await server.listen({ host: "127.0.0.1", port: 0 });
  return twilio;
}
