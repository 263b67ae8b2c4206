import type { App } from "../../../platform/app.js";
import type { Store } from "../../../stores/store.js";
import type { Restart } from "../channel.js";
import { twilioClient } from "./client.js";
import { OPTED_OUT } from "./errors.js";
import { addressesOf } from "./pool.js";
import { canReply, START_WORDS, STOP_WORDS } from "./replies.js";
import { isShortCode, storesSharingSender } from "./sender.js";

/** Twilio cannot be asked, so this goes by the last keyword that the number sent and the last text that was refused. */
async function isBlocked(app: App, store: Store, address: string): Promise<boolean> {
  const where = { storeId: { in: await storesSharingSender(app.db, store) }, address };
  const replies = await app.db.reply.findMany({ where, orderBy: { at: "desc" } });
  const keyword = replies.find(({ body }) => STOP_WORDS.test(body.trim()) || START_WORDS.test(body.trim()));
  if (keyword && STOP_WORDS.test(keyword.body.trim())) return true;
  return (await app.db.message.count({ where: { ...where, errorCode: OPTED_OUT, at: { gt: keyword?.at } } })) > 0;
}

/** After a lone STOP, Twilio refuses every text until the customer texts START. Nothing that the shop does lifts it. */
export async function restartFor(app: App, store: Store, address: string): Promise<Restart | null> {
  if (!store.sender || !canReply(store, address)) return null;
  if (isShortCode(store.sender.address) || !(await isBlocked(app, store, address))) return null;
  const client = await twilioClient(app, store.sender);
  // A START to any number of a service counts for all of them.
  const [to = null] = await addressesOf(client, store.sender.address).catch(() => []);
  return { keyword: "START", to };
}
