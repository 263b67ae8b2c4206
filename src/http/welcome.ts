import { issueLink } from "../accounts/links.js";
import { needsSetUp } from "../accounts/set-up.js";
import type { App } from "../platform/app.js";
import { type Listening, shopNetworkOf } from "./shop-network.js";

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
