import { Check } from "lucide-react";
import type { ReactNode } from "react";

const MOST_DRAWN = 60;
const MOST_AT_FULL_SIZE = 20;

/** A row of inked and empty places, as on a paper card. Past what fits, each stands for several. */
export function Stamps({ inked, places, label }: { inked: number; places: number; label: string }): ReactNode {
  const drawn = Math.min(places, MOST_DRAWN);
  const filled = Math.floor((inked * drawn) / places);
  const positions = Array.from({ length: drawn }, (_, position) => position);
  return (
    <div className="stack tight">
      <div className={drawn > MOST_AT_FULL_SIZE ? "stamps small" : "stamps"} aria-hidden>
        {positions.map((position) => (
          <span key={position} className={position < filled ? "inked" : undefined}>
            {position < filled && <Check />}
          </span>
        ))}
      </div>
      <small>{label}</small>
    </div>
  );
}
