import { createHmac, randomUUID } from "node:crypto";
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
const refusal = (status, message, headers) => ({ status, body: { message }, headers });
const isWithin = (value, most) => typeof value === "string" && value.length > 0 && value.length <= most;

function isValidBubble({ type, text, altText, template }) {
  if (type === "text") return isWithin(text, 5000);
  const isValidAction = ({ label, data }) => isWithin(label, 20) && isWithin(data, 300);
  return isWithin(altText, 1500) && isWithin(template.text, 160) && template.actions.every(isValidAction);
}

/** One Official Account, and what its friends do. */
class Bot {
  friends = new Map();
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
    this.replyTokens.set(replyToken, { userId, timestamp });
    const webhookEventId = randomUUID().replaceAll("-", "").slice(0, 26).toUpperCase();
    const source = { type: "user", userId };
    return {
      type,
      ...details,
      timestamp,
      source,
      replyToken,
      webhookEventId,
      mode: "active",
      deliveryContext: { isRedelivery: false },
    };
  }

  /** Resolves with the status of the answer. */
  async deliver(events, { secret = this.channelSecret, destination = this.id } = {}) {
    const body = JSON.stringify({ destination, events }, null, 1);
    this.fake.onExchange?.({ webhook: JSON.parse(body) });
    const signature = createHmac("sha256", secret).update(body).digest("base64");
    const headers = { "content-type": "application/json; charset=utf-8", "x-line-signature": signature };
    return (await fetch(this.webhook, { method: "POST", headers, body })).status;
  }

  follows(userId, name = "A friend") {
    this.friends.set(userId, name);
    return this.event(userId, "follow", { follow: { isUnblocked: false } });
  }

  blocks(userId) {
    this.friends.delete(userId);
    return this.event(userId, "unfollow");
  }

  writes(userId, text) {
    return this.event(userId, "message", { message: { type: "text", id: "1", quoteToken: "q", text } });
  }

  /** They tap the button of the latest message that has one. */
  taps(userId) {
    const { button } = this.fake.sent.findLast(({ to, button }) => to === userId && button);
    return this.event(userId, "postback", { postback: { data: button.data } });
  }

  /** A message to someone who is no friend is taken like any other, and neither arrives nor counts. */
  take(to, messages, way) {
    const id = String(++this.fake.taken);
    const sent = {
      to,
      way,
      at: this.fake.clock.now(),
      body: messages[0].text,
      button: messages[1]?.template.actions[0],
    };
    (this.friends.has(to) ? this.fake.sent : this.fake.lost).push(sent);
    if (way === "push" && this.friends.has(to)) this.used++;
    return { sentMessages: messages.map(() => ({ id, quoteToken: "q" })) };
  }

  push({ to, messages }, key) {
    if (key !== undefined && !UUID.test(key))
      return refusal(400, "The value for the 'X-Line-Retry-Key' parameter is invalid");
    if (!/^U[0-9a-f]{32}$/.test(to)) return refusal(400, "Failed to send messages");
    const earlier = this.retryKeys.get(key);
    if (earlier && this.fake.clock.now() - earlier.at < 24 * HOUR) {
      const headers = { "x-line-accepted-request-id": randomUUID() };
      return { status: 409, headers, body: { message: "The retry key is already accepted", ...earlier.body } };
    }
    if (this.used >= this.limit) return refusal(429, "You have reached your monthly limit.");
    const fault = this.fake.onPush?.();
    if (fault && !fault.accept) return { ...refusal(fault.status, "Try again later."), ...fault };
    const body = this.take(to, messages, "push");
    if (key) this.retryKeys.set(key, { at: this.fake.clock.now(), body });
    return fault ? { ...refusal(fault.status, "An error occurred."), ...fault } : { body };
  }

  reply({ replyToken, messages }, key) {
    if (key !== undefined) return refusal(400, "The API does not support X-Line-Retry-Key");
    const event = this.replyTokens.get(replyToken);
    this.replyTokens.delete(replyToken);
    if (!event || this.fake.clock.now() - event.timestamp > MINUTE) return refusal(400, "Invalid reply token");
    return { body: this.take(event.userId, messages, "reply") };
  }

  async testWebhook() {
    if (!this.webhook) return refusal(404, "Webhook endpoint not found");
    const statusCode = await this.deliver([]).catch(() => 0);
    const reason = statusCode === 200 ? "OK" : statusCode ? "ERROR_STATUS_CODE" : "COULD_NOT_CONNECT";
    const timestamp = new Date(this.fake.clock.now()).toISOString();
    return { body: { success: statusCode === 200, timestamp, statusCode, reason, detail: String(statusCode) } };
  }

  answer(call, body, key) {
    if (body?.messages && !(body.messages.length <= 5 && body.messages.every(isValidBubble)))
      return refusal(400, "The request body has 1 error(s)");
    const [, userId] = /^GET \/v2\/bot\/profile\/(.+)/.exec(call) ?? [];
    if (userId)
      return this.friends.has(userId)
        ? { body: { userId, displayName: this.friends.get(userId) } }
        : refusal(404, "Not found");
    switch (call) {
      case "POST /v2/bot/message/push":
        return this.push(body, key);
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
        if (!body.endpoint.startsWith("http://127.0.0.1:")) return refusal(400, "Invalid webhook endpoint URL");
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
 * goes all the same.
 */
export async function startFakeLine(clock) {
  const bots = new Map();
  const fake = {
    clock,
    bot(number = 0) {
      if (!bots.has(number)) bots.set(number, new Bot(fake, number));
      return bots.get(number);
    },
    reset() {
      bots.clear();
      Object.assign(fake, { sent: [], lost: [], taken: 0, calls: 0, onPush: null });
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
    const answer = bot
      ? await bot.answer(`${method} ${url}`, sent, headers["x-line-retry-key"])
      : refusal(401, "Authentication failed. Confirm that the access token in the authorization header is valid.");
    if (answer.hangUp) return request.socket.destroy();
    const { status = 200, body } = answer;
    fake.onExchange?.({ method, url, sent, status, body });
    response.writeHead(status, {
      "content-type": "application/json",
      "x-line-request-id": randomUUID(),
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
