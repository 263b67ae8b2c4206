import { SMTPServer } from "smtp-server";

/**
 * A real SMTP server on loopback. Its `mode` is "up", "down" (turns every connection away), "full" (refuses the mail
 * with a passing error) or "silent" (takes the mail and hangs up without saying so).
 */
export async function startMailServer() {
  const mailbox = { mode: "up", received: [], close: () => new Promise((done) => server.close(done)) };
  const refusal = (responseCode) => Object.assign(new Error("Try again later"), { responseCode });
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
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
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const settings = { host: "127.0.0.1", port: server.server.address().port, from: "regulars@example.com" };
  return Object.assign(mailbox, { settings });
}
