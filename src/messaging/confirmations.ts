import { isChatAddress } from "../customers/identities.js";
import type { CustomerFacts } from "../forecast/facts.js";
import type { Message } from "../generated/prisma/client.js";
import { MS_PER_DAY } from "../model/day.js";
import type { Addressee } from "./addressee.js";
import type { Claims, Considered, Text } from "./claim.js";
import { confirmationText } from "./notices.js";
import { PROGRESS } from "./outcome.js";

// A typed number may be a stranger's, so its first real text is a confirmation. The one that its consent asked for may
// have been only a preview, or may have been dropped. Sending all those at once would spend the budget in a burst, so
// each goes when its customer's first promotion is due, and the promotion follows on a later day.

const WAIT_AFTER_FAILURE = 7 * MS_PER_DAY;

type PastText = Pick<Message, "customerId" | "kind" | "status" | "address" | "at">;

/** Where the customers of one claim stand with their confirmations. */
export class Confirmations {
  private constructor(
    private readonly claims: Claims,
    private readonly texts: PastText[],
  ) {}

  static async load(claims: Claims, ids: number[]): Promise<Confirmations> {
    if (!claims.store.row.live) return new Confirmations(claims, []);
    const texts = await claims.tx.message.findMany({
      where: {
        customerId: { in: ids },
        OR: [{ kind: "confirmation" }, { marketing: true, status: { in: PROGRESS } }],
      },
      select: { customerId: true, kind: true, status: true, address: true, at: true },
    });
    return new Confirmations(claims, texts);
  }

  private standingOf({ id, channel, address }: Addressee): "confirmed" | "waiting" | "owed" {
    const { store, now } = this.claims;
    const theirs = this.texts
      .filter(({ customerId }) => customerId === id)
      .filter((text) => !isChatAddress(text.address ?? ""));
    // Consent from a file, or from a texted START, asks for none.
    if (!channel.hasTypedAddresses || !theirs.some(({ kind }) => kind === "confirmation")) return "confirmed";
    // A notice has no address until it is claimed.
    const here = theirs.filter((text) => (text.address ?? address) === address);
    const arrived = here.filter(({ status }) => PROGRESS.includes(status));
    if (arrived.some(({ kind, at }) => kind !== "confirmation" || store.dayAt(at.getTime()) < store.dayAt(now)))
      return "confirmed";
    const isUnderWay = here.some(
      ({ status, at }) => status === "queued" || (status === "failed" && now - at.getTime() < WAIT_AFTER_FAILURE),
    );
    return arrived.length > 0 || isUnderWay ? "waiting" : "owed";
  }

  /**
   * Drops a promotion that must wait for a confirmation, and claims that in its place if it is owed. It is the same
   * for the held out, or the two groups would not be alike. Returns whether the promotion must wait.
   */
  standIn(facts: CustomerFacts, promotion: Considered & Pick<Text, "until">): boolean {
    const { claims } = this;
    const { to, at, until } = promotion;
    const standing = this.standingOf(to);
    if (standing === "confirmed") return false;
    const body = confirmationText(claims.store, facts);
    const text = { kind: "confirmation", isPromotion: false, to, at, until, body, segments: to.channel.unitsOf(body) };
    const barred = standing === "owed" ? claims.whyBarred(text) : null;
    if (standing === "owed" && !barred) claims.claim(text);
    if (!claims.isRateSpent) claims.drop(promotion, barred ?? "confirming");
    return true;
  }
}
