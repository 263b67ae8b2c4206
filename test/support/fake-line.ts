import { createHmac, randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { HOUR, MINUTE } from "../../src/platform/clock.js";

export const lineUser = (number) => `U${number.toString(16).padStart(32, "0")}`;

/** Each number gives the credentials of another account. */
export const lineAccount = (number = 0) => ({
  channelAccessToken: `line-token-${number}/+=`,
  channelSecret: `${number}`.padStart(32, "e"),
});

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const USER = /^U[0-9a-f]{32}$/;
const ULID_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const WEBHOOK_TESTS_AN_HOUR = 60;

const refusal = (status, message, details) => ({ status, body: { message, details } });
const TOO_FAST = refusal(429, "The API rate limit has been exceeded. Try again later.");
const answerTo = ({ status, hangUp }) =>
  status === 429 ? TOO_FAST : { ...refusal(status, "An error occurred."), hangUp };
const isWithin = (value, most) => typeof value === "string" && value.length > 0 && value.length <= most;
const areValid = (items, most, isValid) => items?.length > 0 && items.length <= most && items.every(isValid);

function ulidAt(time) {
  const digits = [...time.toString(32).padStart(10, "0")].map((digit) => Number.parseInt(digit, 32));
  return [...digits, ...Array.from({ length: 16 }, () => randomInt(32))].map((digit) => ULID_DIGITS[digit]).join("");
}

function isValidAction({ type, label, data, displayText = label }) {
  return type === "postback" && isWithin(label, 20) && isWithin(data, 300) && isWithin(displayText, 300);
}

/** Only the two kinds that Regulars sends. */
function isValidBubble({ type, text, altText, template }) {
  if (type === "text") return isWithin(text, 5000);
  if (type !== "template" || template?.type !== "buttons") return false;
  return isWithin(altText, 1500) && isWithin(template.text, 160) && areValid(template.actions, 4, isValidAction);
}

/** One Official Account, and what its friends do. */
class Bot {
  friends = new Map();
  blockers = new Set();
  /** When each user last wrote. */
  writers = new Map();
  /** When each event last reached the webhook. */
  deliveries = new Map();
  webhookTests = [];
  webhook = null;
  isWebhookOn = true;
  limit = 200;
  used = 0;
  retryKeys = new Map();
  replyTokens = new Map();

  constructor(fake, number) {
    Object.assign(this, lineAccount(number), { fake, id: lineUser(0xb07000 + number), basicId: `@shop${number}` });
  }

  /** An event that has happened, and that is still to be delivered. */
  event(userId, type, details = {}) {
    const timestamp = this.fake.clock.now();
    const replyToken = type === "unfollow" ? undefined : randomUUID().replaceAll("-", "");
    const webhookEventId = ulidAt(timestamp);
    if (replyToken) this.replyTokens.set(replyToken, { userId, timestamp, webhookEventId });
    const source = { type: "user", userId };
    return {
      type,
      ...details,
      timestamp,
      source,
      replyToken,
      webhookEventId,
      mode: "active",
    };
  }

  /** Resolves with the status of the answer, or with null if the webhook is off. */
  async deliver(happened, { secret = this.channelSecret, destination = this.id } = {}) {
    if (!this.isWebhookOn && happened.length > 0) return null;
    const events = happened.map((event) => ({
      ...event,
      deliveryContext: { isRedelivery: this.deliveries.has(event.webhookEventId) },
    }));
    for (const { webhookEventId } of events) this.deliveries.set(webhookEventId, this.fake.clock.now());
    const body = JSON.stringify({ destination, events }, null, 1);
    const signature = createHmac("sha256", secret).update(body).digest("base64");
    const headers = { "content-type": "application/json; charset=utf-8", "x-line-signature": signature };
    return (await fetch(this.webhook, { method: "POST", headers, body })).status;
  }

  follows(userId, name = "A friend") {
    this.friends.set(userId, name);
    return this.event(userId, "follow", { follow: { isUnblocked: this.blockers.delete(userId) } });
  }

  blocks(userId) {
    this.friends.delete(userId);
    this.blockers.add(userId);
    return this.event(userId, "unfollow");
  }

  writes(userId, text) {
    this.writers.set(userId, this.fake.clock.now());
    return this.event(userId, "message", { message: { type: "text", id: this.fake.newId(), quoteToken: "q", text } });
  }

  /** They tap the button of the latest message that has one. */
  taps(userId) {
    const { button } = this.fake.sent.findLast(({ to, button }) => to === userId && button);
    return this.event(userId, "postback", { postback: { data: button.data } });
  }

  /** Someone who is no friend can be reached for a week after they write. */
  reaches(userId) {
    const hasWritten = this.fake.clock.now() - this.writers.get(userId) < 7 * 24 * HOUR;
    return this.friends.has(userId) || (hasWritten && !this.blockers.has(userId));
  }

  /** A message to someone out of reach is taken like any other, and neither arrives nor counts. */
  take(to, messages, way) {
    const sent = {
      to,
      way,
      at: this.fake.clock.now(),
      body: messages[0].text,
      button: messages[1]?.template?.actions[0],
    };
    (this.reaches(to) ? this.fake.sent : this.fake.lost).push(sent);
    if (way === "push" && this.reaches(to)) this.used++;
    return { sentMessages: messages.map(() => ({ id: this.fake.newId(), quoteToken: "q" })) };
  }

  /** A fault may strike a retry too, whether or not the first call was taken. */
  push(request, key, requestId) {
    if (key !== undefined && !UUID.test(key))
      return refusal(400, "The value for the 'X-Line-Retry-Key' parameter is invalid");
    if (![this.friends, this.blockers, this.writers].some((users) => users.has(request.to)))
      return refusal(400, "Failed to send messages");
    const fault = this.fake.onPush?.(request);
    if (fault && !fault.accept) return answerTo(fault);
    const answer = this.pushOnce(request, key, requestId);
    return fault ? answerTo(fault) : answer;
  }

  pushOnce({ to, messages }, key, requestId) {
    const earlier = this.retryKeys.get(key);
    if (earlier && this.fake.clock.now() - earlier.at < 24 * HOUR) {
      this.fake.repeats++;
      const headers = { "x-line-accepted-request-id": earlier.requestId };
      return { status: 409, headers, body: { message: "The retry key is already accepted", ...earlier.body } };
    }
    if (this.used >= this.limit) return refusal(429, "You have reached your monthly limit.");
    const body = this.take(to, messages, "push");
    if (key) this.retryKeys.set(key, { at: this.fake.clock.now(), body, requestId });
    return { body };
  }

  /** A token works once, for a minute after its delivery, and never twenty minutes after its event. */
  reply({ replyToken, messages }, key) {
    if (key !== undefined) return refusal(400, "The API does not support X-Line-Retry-Key");
    const { userId, timestamp, webhookEventId } = this.replyTokens.get(replyToken) ?? {};
    const now = this.fake.clock.now();
    const isFresh = now - this.deliveries.get(webhookEventId) <= MINUTE && now - timestamp < 20 * MINUTE;
    if (!isFresh) return refusal(400, "Invalid reply token");
    this.replyTokens.delete(replyToken);
    return { body: this.take(userId, messages, "reply") };
  }

  async testWebhook() {
    if (!this.webhook) return refusal(404, "Webhook endpoint not found");
    const now = this.fake.clock.now();
    if (this.webhookTests.filter((at) => now - at < HOUR).length >= WEBHOOK_TESTS_AN_HOUR) return TOO_FAST;
    this.webhookTests.push(now);
    const statusCode = await this.deliver([]).catch(() => 0);
    const reason = statusCode === 200 ? "OK" : statusCode ? "ERROR_STATUS_CODE" : "COULD_NOT_CONNECT";
    const timestamp = new Date(now).toISOString();
    const detail = String(statusCode || "Failure to connect");
    return { body: { success: statusCode === 200, timestamp, statusCode, reason, detail } };
  }

  answer(call, body, key, requestId) {
    if (call.startsWith("POST /v2/bot/message/") && !areValid(body?.messages, 5, isValidBubble))
      return refusal(400, "The request body has 1 error(s)", [{ message: "Invalid", property: "messages" }]);
    const [, userId] = /^GET \/v2\/bot\/profile\/(.+)/.exec(call) ?? [];
    if (userId && !USER.test(userId)) return refusal(400, "The value for the 'userId' parameter is invalid");
    if (userId)
      return this.friends.has(userId)
        ? { body: { userId, displayName: this.friends.get(userId) } }
        : refusal(404, "Not found");
    switch (call) {
      case "POST /v2/bot/message/push":
        return this.push(body, key, requestId);
      case "POST /v2/bot/message/reply":
        return this.reply(body, key);
      case "GET /v2/bot/info":
        return {
          body: {
            userId: this.id,
            basicId: this.basicId,
            displayName: "Shop",
            chatMode: "bot",
            markAsReadMode: "auto",
          },
        };
      case "GET /v2/bot/message/quota":
        return { body: { type: "limited", value: this.limit } };
      case "GET /v2/bot/message/quota/consumption":
        return { body: { totalUsage: this.used } };
      case "GET /v2/bot/channel/webhook/endpoint":
        return this.webhook
          ? { body: { endpoint: this.webhook, active: this.isWebhookOn } }
          : refusal(404, "Webhook endpoint not found");
      case "PUT /v2/bot/channel/webhook/endpoint":
        // LINE takes only https. The fake takes only loopback, since it will call it.
        if (!isWithin(body.endpoint, 500) || !body.endpoint.startsWith("http://127.0.0.1:"))
          return refusal(400, "Invalid webhook endpoint URL");
        this.webhook = body.endpoint;
        return { body: {} };
      case "POST /v2/bot/channel/webhook/test":
        return this.testWebhook();
      default:
        return refusal(404, "Not found");
    }
  }
}

/**
 * LINE's Messaging API on loopback. `onPush` may return a fault: a `status` or `hangUp`, with `accept` if the message
 * goes all the same. `repeats` counts the pushes that were dropped for their retry key.
 */
export async function startFakeLine(clock) {
  const bots = new Map();
  let ids = 0;
  const fake = {
    clock,
    newId: () => String(++ids),
    bot(number = 0) {
      if (!bots.has(number)) bots.set(number, new Bot(fake, number));
      return bots.get(number);
    },
    reset() {
      bots.clear();
      Object.assign(fake, { sent: [], lost: [], repeats: 0, calls: 0, onPush: null });
    },
  };
  fake.reset();
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const sent = await text(request).then(
      (body) => (body ? JSON.parse(body) : undefined),
      () => null,
    );
    if (sent === null) return;
    const bot = [...bots.values()].find((one) => headers.authorization === `Bearer ${one.channelAccessToken}`);
    if (url.endsWith("/push")) fake.calls++;
    const requestId = randomUUID();
    const answer = bot
      ? await bot.answer(`${method} ${url}`, sent, headers["x-line-retry-key"], requestId)
      : refusal(401, "Authentication failed due to the following reason: invalid token.");
    if (answer.hangUp) return request.socket.destroy();
    const { status = 200, body } = answer;
    response.writeHead(status, {
      "content-type": "application/json",
      "x-line-request-id": requestId,
      ...answer.headers,
    });
    response.end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  fake.url = `http://127.0.0.1:${server.address().port}`;
  fake.close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return fake;
}
