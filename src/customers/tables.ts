import type { Prisma } from "../generated/prisma/client.js";

type Models = Prisma.TypeMap["model"];

/** Every table with a `customerId`. The compiler refuses the list below if one is missing from it. */
export type CustomerTable = {
  [Table in keyof Models]: "customerId" extends keyof Models[Table]["payload"]["scalars"] ? Table : never;
}[keyof Models];

interface Handling {
  /** A merge moves the rows to the customer who is kept. Those that it drops are worked out again from the rest. */
  merge: "move" | "drop" | "leave";
  /** An erasure deletes the rows, empties them of all that is personal, or keeps those that hold nothing of the kind. */
  erasure: "delete" | "empty" | "keep";
  /** The part of a customer's own export that shows the rows, or why none does. */
  export: { in: string; type?: string } | { leftOut: string };
}

export const CUSTOMER_TABLES: Record<CustomerTable, Handling> = {
  Visit: { merge: "move", erasure: "delete", export: { in: "timeline", type: "visit" } },
  CardEntry: { merge: "move", erasure: "delete", export: { in: "timeline", type: "card" } },
  ConsentEvent: { merge: "move", erasure: "delete", export: { in: "consentLedger" } },
  // Texts move too, so that the cap holds.
  Message: { merge: "move", erasure: "delete", export: { in: "timeline", type: "text" } },
  Offer: { merge: "move", erasure: "delete", export: { in: "offers" } },
  Reply: { merge: "move", erasure: "empty", export: { in: "timeline", type: "reply" } },
  // Of a former one there is only a digest, and nothing to show.
  Identity: { merge: "move", erasure: "delete", export: { in: "alsoKnownBy" } },
  DigestRisk: { merge: "move", erasure: "delete", export: { leftOut: "It repeats a past forecast." } },
  ImportCustomer: { merge: "move", erasure: "delete", export: { leftOut: "Its details pass to the customer." } },
  Forecast: { merge: "drop", erasure: "delete", export: { in: "forecast" } },
  Transition: { merge: "drop", erasure: "delete", export: { in: "timeline", type: "state" } },
  Stale: { merge: "drop", erasure: "delete", export: { leftOut: "It only marks work to do." } },
  Erasure: { merge: "leave", erasure: "keep", export: { leftOut: "Its customer is gone." } },
};
