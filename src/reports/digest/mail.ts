import type { Digest as DigestRow, MailStatus } from "../../generated/prisma/client.js";
import { canMail, checkMailServer, hasLostMailPassword, sendMail } from "../../messaging/mail.js";
import { MS_PER_DAY } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { HOUR, MINUTE } from "../../platform/clock.js";
import { messageOf, Refusal } from "../../platform/errors.js";
import { LostSecret } from "../../platform/secrets/sealed-fields.js";
import type { Store } from "../../stores/store.js";
import { listDigests } from "./archive.js";
import { currentDigest } from "./build.js";
import { digestHtml } from "./html.js";
import type { DigestView } from "./schema.js";
import { digestText } from "./text.js";

const SHORTEST_WAIT = 5 * MINUTE;
const LONGEST_WAIT = 6 * HOUR;
/** By then the next digest is about to say it better. */
const GIVE_UP_AFTER = 6 * MS_PER_DAY;

function send(app: App, store: Store, view: DigestView): Promise<void> {
  const subject = `${view.title} · ${view.period}`;
  return sendMail(app, store, { subject, text: digestText(view), html: digestHtml(view, store.publicUrl) });
}

/** The server answered with a refusal, or was never reached. After any other fault it may have taken the mail. */
function certainlyUnsent(error: unknown): boolean {
  const { responseCode, syscall } = error as { responseCode?: number; syscall?: string };
  return responseCode !== undefined || syscall === "connect";
}

async function attempt(app: App, store: Store, { storeId, day, createdAt, mailDueAt }: DigestRow): Promise<void> {
  const now = app.clock.now();
  const age = now - createdAt.getTime();
  const retryAt = new Date(now + Math.min(LONGEST_WAIT, Math.max(SHORTEST_WAIT, age)));
  const move = async (from: Partial<Pick<DigestRow, "mail" | "mailDueAt">>, mail: MailStatus): Promise<boolean> => {
    const data = { mail, mailDueAt: mail === "waiting" ? retryAt : null };
    return (await app.db.digest.updateMany({ where: { storeId, day, ...from }, data })).count > 0;
  };
  if (age > GIVE_UP_AFTER || !canMail(app, store)) return void (await move({ mailDueAt }, "failed"));
  if (!(await move({ mailDueAt }, "waiting"))) return;

  const [{ view }] = await listDigests(app.db, store, { day });
  let isClaimed = false;
  try {
    // A server that is down or hangs is found out here, while it is still certain that nothing has gone.
    await checkMailServer(app, store);
    isClaimed = await move({ mail: "waiting" }, "unknown");
    if (!isClaimed) return;
    await send(app, store, view);
  } catch (error) {
    const { code, responseCode } = error as { code?: string; responseCode?: number };
    app.log.warn({ storeId, code, responseCode }, "could not email the digest");
    if (isClaimed && certainlyUnsent(error)) await move({ mail: "unknown" }, "waiting");
    return;
  }
  await move({ mail: "unknown" }, "sent");
}

/** Sends the digest emails that are due. One is marked as possibly sent before it is handed over, so none goes twice. */
export async function mailDigests(app: App, store: Store): Promise<void> {
  const due = await app.db.digest.findMany({
    where: { storeId: store.id, mailDueAt: { lte: new Date(app.clock.now()) } },
  });
  for (const digest of due) await attempt(app, store, digest);
}

/** Emails the last seven days now, which shows the owner whether their mail settings work. */
export async function mailCurrentDigest(app: App, store: Store): Promise<void> {
  if (store.row.sandbox) throw new Refusal("A demo store can never send.", "conflict");
  if (hasLostMailPassword(app, store)) throw new LostSecret("mail");
  if (!canMail(app, store)) throw new Refusal("Set the owner's email address and a mail server first.", "conflict");
  const { view } = await currentDigest(app, store);
  await send(app, store, view).catch((error: unknown) => {
    const { code = "no answer", responseCode } = error as { code?: string; responseCode?: number };
    const cause = responseCode === undefined ? code : messageOf(error);
    throw new Refusal(`The mail server did not take the email (${cause}).`, "conflict", "mail-refused");
  });
}
