import { once } from "node:events";
import { readFileSync } from "node:fs";
import { SMTPServer } from "smtp-server";

/** A key and its self-signed certificate for 127.0.0.1, made for these tests and trusted by nothing else. */
export const LOOPBACK_PEM = readFileSync("test/fixtures/loopback.pem");
export const LOGIN = { user: "shop@example.com", password: "p@ss/word:for the tests" };

/**
 * A real SMTP server on loopback. Its `mode` is "up", "down" (turns every connection away), "full" (refuses the mail
 * with a passing error) or "silent" (takes the mail and hangs up without saying so). With `tls` ("starttls",
 * "implicit" or "none") it asks for `LOGIN`. It would take that in the clear too, and lists each try in `logins`.
 */
export async function startMailServer({ tls, port = 0 } = {}) {
  const mailbox = { mode: "up", received: [], logins: [], close: () => new Promise((done) => server.close(done)) };
  const refusal = (responseCode) => Object.assign(new Error("Try again later"), { responseCode });
  const server = new SMTPServer({
    disabledCommands: { starttls: [], implicit: [], none: ["STARTTLS"] }[tls] ?? ["STARTTLS", "AUTH"],
    secure: tls === "implicit",
    key: LOOPBACK_PEM,
    cert: LOOPBACK_PEM,
    allowInsecureAuth: true,
    onAuth({ username: user, password }, { secure }, answer) {
      mailbox.logins.push({ user, password, secure });
      answer(password === LOGIN.password ? null : new Error("Wrong password"), { user });
    },
    disableReverseLookup: true,
    onConnect: (_session, answer) => answer(mailbox.mode === "down" ? refusal(421) : null),
    async onData(stream, { envelope }, answer) {
      const raw = Buffer.concat(await stream.toArray());
      if (mailbox.mode === "full") return answer(refusal(452));
      mailbox.received.push({ recipients: envelope.rcptTo.map(({ address }) => address), raw });
      if (mailbox.mode !== "silent") return answer();
      for (const connection of server.connections) connection.close();
    },
  });
  // A client that turns the certificate down is an error here.
  server.on("error", () => {});
  await once(server.listen(port, "127.0.0.1"), "listening");
  const settings = { host: "127.0.0.1", port: server.server.address().port, from: "regulars@example.com" };
  return Object.assign(mailbox, { settings });
}
