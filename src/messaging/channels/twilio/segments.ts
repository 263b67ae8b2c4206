import { LRUCache } from "lru-cache";
import { SegmentedMessage } from "sms-segments-calculator";

// Counting takes half a millisecond, and most of a store's texts are alike but for their letters and digits.
const segmentsByShape = new LRUCache<string, number>({
  max: 5000,
  memoMethod: (shape) => new SegmentedMessage(shape).segmentsCount,
});

export function countSegments(body: string): number {
  return segmentsByShape.memo(body.replace(/[A-Za-z0-9]/g, "a"));
}
