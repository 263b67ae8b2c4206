import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { keyedHash } from "../tokens.js";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const FORMAT = "sealed:1:";

/** Names a key without giving it away. */
export function idOfKey(key: string): string {
  return keyedHash(key, "id").slice(0, 8);
}

const cipherKey = (key: string): Buffer => createHmac("sha256", key).update("cipher").digest();

/** Encrypts what must be stored and later read back, such as a provider's token. */
export class Secrets {
  /** Of the key that seals. */
  readonly keyId: string;

  /** The first key seals, and any of them opens. */
  constructor(private readonly keys: readonly string[]) {
    this.keyId = idOfKey(keys[0]);
  }

  /** `place` says whose secret it is and what for. It opens nowhere else. */
  seal(secret: string, place: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, cipherKey(this.keys[0]), nonce).setAAD(Buffer.from(place));
    const box = Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
    return `${FORMAT}${this.keyId}:${box.toString("base64url")}`;
  }

  /** Null if its key is not here, or if it was altered. What version 0.1 stored in the clear comes back as it is. */
  open(stored: string, place: string): string | null {
    if (!stored.startsWith(FORMAT)) return stored;
    const [keyId, text = ""] = stored.slice(FORMAT.length).split(":");
    const key = this.keys.find((known) => idOfKey(known) === keyId);
    if (!key) return null;
    const box = Buffer.from(text, "base64url");
    try {
      const cipher = createDecipheriv(CIPHER, cipherKey(key), box.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      cipher.setAAD(Buffer.from(place)).setAuthTag(box.subarray(-TAG_BYTES));
      return Buffer.concat([cipher.update(box.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]).toString();
    } catch {
      return null;
    }
  }

  /** False for what is in the clear, or sealed with another key than the one that seals now. */
  isCurrent(stored: string): boolean {
    return stored.startsWith(`${FORMAT}${this.keyId}:`);
  }
}
