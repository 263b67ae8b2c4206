// Runs in the counter's browser too. A page on plain HTTP has no WebCrypto, hence the libraries.
import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, type Cipher, hexToBytes } from "@noble/ciphers/utils.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { sha256 } from "@noble/hashes/sha2.js";

export const PIN_LENGTH = 4;

/** Each seal has a key pair of its own, so its key is used once and the nonce can be zero. */
function cipherOf(secretKey: Uint8Array, publicKey: string): Cipher {
  return chacha20poly1305(sha256(x25519.getSharedSecret(secretKey, hexToBytes(publicKey))), new Uint8Array(12));
}

export function publicKeyOf(secretKey: Uint8Array): string {
  return bytesToHex(x25519.getPublicKey(secretKey));
}

/** Only the server can open it, so a tablet can keep it while offline and still hold nothing that gives a PIN away. */
export function seal(text: string, serverKey: string): string {
  const secretKey = x25519.utils.randomSecretKey();
  const box = cipherOf(secretKey, serverKey).encrypt(new TextEncoder().encode(text));
  return `${publicKeyOf(secretKey)}.${bytesToHex(box)}`;
}

/** Null if it was not sealed for this key. */
export function unseal(sealed: string, secretKey: Uint8Array): string | null {
  const [publicKey, box] = sealed.split(".");
  try {
    return new TextDecoder().decode(cipherOf(secretKey, publicKey).decrypt(hexToBytes(box)));
  } catch {
    return null;
  }
}
