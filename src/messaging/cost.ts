import { z } from "zod";
import { type Sql, sql } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { channelNamed, channelsInUse } from "./channels/index.js";

/** Texts, each as its channel's name and the units that it took. */
export const usesSchema = z.array(z.object({ channel: z.string(), segments: z.number() }));
export type Uses = z.output<typeof usesSchema>;

/** An aggregate over messages, which gives the `Uses` of those that meet the condition. */
export function usesWhere(condition: Sql): Sql {
  return sql`coalesce(json_agg(json_build_object('channel', channel, 'segments', segments)) FILTER (WHERE ${condition}), '[]')`;
}

export function isPriced(store: Store): boolean {
  return channelsInUse(store).every((channel) => channel.unitCost(store) !== null);
}

/** In the currency's minor unit, at each channel's own price. Null if the store lacks a price. */
export function costOf(store: Store, uses: Uses): number | null {
  if (!isPriced(store)) return null;
  const units = new Map<string, number>();
  for (const { channel, segments } of uses) units.set(channel, (units.get(channel) ?? 0) + segments);
  return [...units].reduce((sum, [name, count]) => sum + count * (channelNamed(name).unitCost(store) ?? 0), 0);
}
