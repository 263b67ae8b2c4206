import type { Prisma } from "../../generated/prisma/client.js";
import type { Db } from "../database/sql.js";
import { Refusal } from "../errors.js";
import { newToken } from "../tokens.js";
import type { Secrets } from "./secrets.js";

/**
 * Every field that is stored encrypted, by the part of a store that holds it: a table with one row for the store, or
 * the JSON of `mail`. Write a part through `sealFields`; a `Store` has it opened.
 */
const SEALED_FIELDS = {
  sender: ["authToken", "webhookSecret"],
  chat: ["accessToken", "signingSecret"],
  mail: ["password"],
} satisfies { [Part in keyof Prisma.StoreSelect]?: string[] };

export type SealedPart = keyof typeof SEALED_FIELDS;
export const SEALED_PARTS = Object.keys(SEALED_FIELDS) as SealedPart[];

/** What the owner is told of a part whose secret cannot be opened. */
export const LOST_SECRETS = {
  sender: "The SMS account's token was saved with a secret key that is not here. Enter it again.",
  chat: "The chat account's token was saved with a secret key that is not here. Enter it again.",
  mail: "The mail password was saved with a secret key that is not here. Enter it again.",
} as const satisfies Record<SealedPart, string>;

export class LostSecret extends Refusal {
  constructor(part: SealedPart) {
    super(LOST_SECRETS[part], "conflict");
  }
}

/** Stands in for a secret that cannot be opened. Nobody can guess it, so no signature that it checks is good. */
const LOST = newToken("lost");

/** Whether a secret in this part of a `Store` could not be opened. It must then be offered to nobody. */
export function hasLostSecret(values: unknown): boolean {
  return Object.values(values ?? {}).includes(LOST);
}

type Change = (value: string, place: string) => string | null;

/** The part's secrets after a change, without those for which it gives null. */
function changed(storeId: string, part: SealedPart, values: unknown, change: Change): Record<string, string> {
  const entries = SEALED_FIELDS[part].flatMap((field) => {
    const value = (values as Record<string, unknown> | null)?.[field];
    const result = typeof value === "string" ? change(value, `${storeId} ${part} ${field}`) : null;
    return result === null ? [] : [[field, result]];
  });
  return Object.fromEntries(entries);
}

export function sealFields<Values extends object>(
  secrets: Secrets,
  storeId: string,
  part: SealedPart,
  values: Values,
): Values {
  // A stand-in must never replace a secret whose key may yet be found.
  if (hasLostSecret(values)) throw new LostSecret(part);
  return { ...values, ...changed(storeId, part, values, (secret, place) => secrets.seal(secret, place)) };
}

type Stored = { id: string } & Record<SealedPart, unknown>;

/** A store's row and its parts, with their secrets in the clear. */
export function openFields<Row extends Stored>(secrets: Secrets, row: Row): Row {
  const opened = SEALED_PARTS.filter((part) => row[part]).map((part) => {
    const clear = changed(row.id, part, row[part], (stored, place) => secrets.open(stored, place) ?? LOST);
    return [part, { ...(row[part] as object), ...clear }];
  });
  return { ...row, ...Object.fromEntries(opened) };
}

function resealing(secrets: Secrets, row: Stored): Prisma.StoreUpdateInput | null {
  const changes = SEALED_PARTS.flatMap((part) => {
    const fields = changed(row.id, part, row[part], (stored, place) => {
      const secret = secrets.isCurrent(stored) ? null : secrets.open(stored, place);
      return secret === null ? null : secrets.seal(secret, place);
    });
    if (Object.keys(fields).length === 0) return [];
    return [[part, part === "mail" ? { ...(row.mail as object), ...fields } : { update: fields }]];
  });
  return changes.length > 0 ? Object.fromEntries(changes) : null;
}

const select = { id: true, ...Object.fromEntries(SEALED_PARTS.map((part) => [part, true])) } as Record<
  keyof Stored,
  true
>;

async function reseal(secrets: Secrets, tx: Db, id: string): Promise<void> {
  // This locks the store, so that a secret which is being entered is not overwritten.
  const row = await tx.store.update({ where: { id }, data: { revision: { increment: 1 } }, select });
  await tx.store.update({ where: { id }, data: resealing(secrets, row) ?? {}, select: { id: true } });
}

/** Seals what is in the clear or under an older key, and leaves what cannot be opened. Returns how many stores had any. */
export async function sealStoredSecrets(secrets: Secrets, tx: Db): Promise<number> {
  const behind = (await tx.store.findMany({ select })).filter((row) => resealing(secrets, row));
  for (const { id } of behind) await reseal(secrets, tx, id);
  return behind.length;
}
