import tls from "node:tls";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { readConfig } from "../../src/platform/config.js";
import { LOGIN, LOOPBACK_PEM, startMailServer } from "../support/mail-server.js";
import { useWorld } from "../support/world.js";

const world = useWorld();

beforeEach(() => {
  world.app.config.mail = undefined;
});

/** What NODE_EXTRA_CA_CERTS does for a whole process. The certificate is still checked. */
function trustLoopback() {
  const { connect } = tls;
  vi.spyOn(tls, "connect").mockImplementation((options, then) => connect({ ...options, ca: LOOPBACK_PEM }, then));
}

async function openMailbox(options) {
  const mailbox = await startMailServer(options);
  onTestFinished(mailbox.close);
  return mailbox;
}

function setUrl({ settings: { host, port, from } }, { scheme = "smtp", query = "", login = LOGIN } = {}) {
  const credentials = login ? `${encodeURIComponent(login.user)}:${encodeURIComponent(login.password)}@` : "";
  const SMTP_URL = `${scheme}://${credentials}${host}:${port}${query}`;
  world.app.config.mail = readConfig({ SMTP_URL, MAIL_FROM: from }).mail;
}

async function mailDigest(server) {
  const shop = await world.openShop({ settings: { ownerEmail: "owner@example.com" } });
  if (server) await shop.owner.ok("PUT", "/v1/store/mail", server);
  return shop.owner("POST", "/v1/digests/current/mail");
}

function expectDelivered(mailbox) {
  expect(mailbox.logins).toEqual([{ ...LOGIN, secure: true }]);
  expect(mailbox.received).toMatchObject([{ recipients: ["owner@example.com"] }]);
}

const REFUSED = { status: 409, body: { code: "mail-refused" } };

describe.each([
  ["a store's own server", (mailbox, login = LOGIN) => mailDigest({ ...mailbox.settings, ...login })],
  ["SMTP_URL", (mailbox, login = LOGIN) => mailDigest(setUrl(mailbox, { login }))],
])("%s", (_, mailThrough) => {
  test("gets the password after STARTTLS", async () => {
    trustLoopback();
    const mailbox = await openMailbox({ tls: "starttls" });
    await mailThrough(mailbox);
    expectDelivered(mailbox);
  });

  test("is spoken to in TLS from the start on port 465", async ({ skip }) => {
    trustLoopback();
    const mailbox = await openMailbox({ tls: "implicit", port: 465 }).catch((error) =>
      skip(`port 465 cannot be opened here (${error.code})`),
    );
    await mailThrough(mailbox);
    expectDelivered(mailbox);
  });

  test.each([
    ["offers no TLS", "none"],
    ["has a certificate that nobody vouches for", "starttls"],
  ])("never sees the password if it %s", async (_, kind) => {
    const mailbox = await openMailbox({ tls: kind });
    expect(await mailThrough(mailbox)).toMatchObject(REFUSED);
    expect([mailbox.logins, mailbox.received]).toEqual([[], []]);
  });

  test("turns a wrong password down, which is not shown", async () => {
    trustLoopback();
    const answer = await mailThrough(await openMailbox({ tls: "starttls" }), { ...LOGIN, password: "a-mistake" });
    expect(answer).toMatchObject(REFUSED);
    expect(answer.body.detail).toContain("535");
    expect(answer.body.detail + world.logged.join("")).not.toContain("a-mistake");
  });
});

test("an smtps:// URL has TLS from the start on any port", async () => {
  trustLoopback();
  const mailbox = await openMailbox({ tls: "implicit" });
  setUrl(mailbox, { scheme: "smtps" });
  await mailDigest();
  expectDelivered(mailbox);
});

test.each([
  ["smtp", "?requireTLS=false"],
  ["smtp", "?ignoreTLS=true"],
  ["smtp", "?opportunisticTLS=true&requireTLS=false"],
])("%s://…%s does not let the password go in the clear", async (scheme, query) => {
  const mailbox = await openMailbox({ tls: "none" });
  setUrl(mailbox, { scheme, query });
  expect(await mailDigest()).toMatchObject(REFUSED);
  expect(mailbox.logins).toEqual([]);
});

test("an SMTP_URL with no password needs no TLS", async () => {
  const mailbox = await openMailbox();
  setUrl(mailbox, { login: null });
  await mailDigest();
  expect(mailbox.received).toHaveLength(1);
});
