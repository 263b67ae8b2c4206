import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { expect, onTestFinished, test } from "vitest";
import { twilioClient } from "../../src/messaging/channels/twilio/client.js";
import { faultOfError } from "../../src/messaging/channels/twilio/errors.js";
import { ACCOUNT } from "../support/fake-twilio.js";

test("a call that stops at an untrusted certificate never left", async () => {
  const pem = readFileSync("test/fixtures/loopback.pem");
  let requests = 0;
  const server = createServer({ key: pem, cert: pem }, (_request, response) => response.end(`${++requests}`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const app = { config: { apiUrls: { TWILIO_API_URL: `https://127.0.0.1:${server.address().port}` } } };
  const client = await twilioClient(app, ACCOUNT);
  const fault = await client.messages
    .create({ to: "+12025550101", from: ACCOUNT.from, body: "Hi" })
    .catch(faultOfError);
  expect([fault.kind, requests]).toEqual(["busy", 0]);
});

const failure = (code, syscall) => ({ code, syscall });

test.each([
  [failure("ENETUNREACH", "connect"), "busy"],
  [failure("ETIMEDOUT", "connect"), "busy"],
  [{ code: "ETIMEDOUT", errors: [failure("ETIMEDOUT", "connect"), failure("EHOSTUNREACH", "connect")] }, "busy"],
  [failure("CERT_HAS_EXPIRED"), "busy"],
  [failure("ERR_TLS_CERT_ALTNAME_INVALID"), "busy"],
  [failure("EHOSTUNREACH", "read"), "no-answer"],
  [failure("ETIMEDOUT", "read"), "no-answer"],
  [failure("ECONNRESET"), "no-answer"],
  [failure("ECONNABORTED"), "no-answer"],
])("a call that failed with %j is %s", (cause, kind) => {
  expect(faultOfError({ code: cause.code, cause }).kind).toBe(kind);
});
