import { type Listening, shopNetworkOf } from "../http/shop-network.js";
import type { App } from "../platform/app.js";
import { dataFolderOf, readConfig } from "../platform/config.js";
import { startService } from "../service.js";
import { needsSetUp } from "../stores/staff/set-up.js";
import { issueLink } from "../stores/staff/sign-in-links.js";
import type { ServeOptions } from "./serve.js";
import { stopSignal, untilStopped } from "./stopping.js";

/** Opens the ways in to a server: on a first start the set-up link, and the shop's network. Returns what shuts the latter. */
export async function welcome(app: App, listening: Listening): Promise<() => Promise<void>> {
  if (await needsSetUp(app)) {
    const link = (app.config.publicUrl ?? listening.url) + (await issueLink(app, { purpose: "setup" }));
    console.log(
      `\nOpen this link to set up your shop, or to look at a demo first. Keep it to yourself.\n\n  ${link}\n`,
    );
  } else if ((await app.db.account.findFirst({ select: { id: true } })) === null) {
    console.log("Nobody can sign in yet. `regulars sign-in-link` prints a link that makes the owner's sign-in.");
  }
  return shopNetworkOf(app).start(listening);
}

export async function runServer({ host, port, data, workers }: ServeOptions): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig(process.env, data);
  const service = await startService(config, { workers });
  try {
    const url = await service.listen({ host, port });
    console.log(`Regulars is running at ${url}, with its data in ${dataFolderOf(config.storage) ?? "PostgreSQL"}.`);
    const shutShopNetwork = await welcome(service.app, { host, url, handle: service.handle });
    await untilStopped(service.app, stopped).finally(shutShopNetwork);
  } finally {
    await service.close();
  }
}
