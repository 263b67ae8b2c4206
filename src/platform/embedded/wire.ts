// PostgreSQL's wire protocol: after start-up, a message is a type byte, a length that counts itself, and a body.

export interface WireMessage {
  type: string;
  start: number;
  end: number;
}

export const HEADER_BYTES = 5;

/** The whole messages at the front of the bytes. */
export function* wireMessages(bytes: Buffer): Generator<WireMessage> {
  for (let start = 0; start + HEADER_BYTES <= bytes.length; ) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    if (end > bytes.length) return;
    yield { type: String.fromCharCode(bytes[start]), start, end };
    start = end;
  }
}

export function wireMessage(type: string, text: string, bytes: Uint8Array = Buffer.alloc(0)): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, type);
  header.writeInt32BE(4 + Buffer.byteLength(text) + bytes.length, 1);
  return Buffer.concat([header, Buffer.from(text), bytes]);
}

/** Bytes between one connection and the engine. From a connection, null means that it has closed. */
export interface Packet {
  connection: number;
  bytes: Uint8Array | null;
}
