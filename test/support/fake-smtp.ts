import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** A real SMTP server on loopback that keeps what it is sent. While `isDown`, it turns mail away for now. */
export async function startSmtp() {
  const smtp = { mails: [], isDown: false };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    onConnect: (_session, done) =>
      done(smtp.isDown ? Object.assign(new Error("Try later"), { responseCode: 421 }) : null),
    onData: async (stream, { envelope }, done) => {
      smtp.mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const settings = { host: "127.0.0.1", port: server.server.address().port, from: "regulars@example.com" };
  return Object.assign(smtp, { settings, close: () => new Promise((resolve) => server.close(resolve)) });
}
