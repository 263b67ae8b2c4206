import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { EXPORT_FORMATS, type ExportFormat } from "../reports/exports/kinds.js";

const CONTENT_TYPES = { csv: "text/csv; charset=utf-8", json: "application/json; charset=utf-8" };

export const formatQuery = z.strictObject({ format: z.enum(EXPORT_FORMATS).default("csv") });

export function sendDownload(
  reply: FastifyReply,
  name: string,
  format: ExportFormat,
  text: AsyncIterable<string>,
): FastifyReply {
  return reply
    .type(CONTENT_TYPES[format])
    .header("content-disposition", `attachment; filename="${name}.${format}"`)
    .header("cache-control", "no-store")
    .send(Readable.from(text, { objectMode: false }));
}
