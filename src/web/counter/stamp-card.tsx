import { Gift, Star } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import type { Card } from "../../visits/card.js";
import { useWords } from "../shared/language.js";
import { Notice } from "../shared/notice.js";
import { WORDS } from "./counter.words.js";
import type { Device } from "./device.js";

interface StampCardProps {
  device: Device;
  /** Without one, the card is blank. */
  card?: Card;
  /** How many of the stamps have just been given. */
  fresh?: number;
}

/** One row, then two, then a block about twice as wide as it is tall. */
function columnsFor(size: number): number {
  if (size <= 5) return Math.max(size, 4);
  return Math.ceil(size <= 14 ? size / 2 : Math.sqrt(size * 2));
}

/** Makes the ink patchy and its edge rough. */
function InkFilter(): ReactNode {
  return (
    <svg className="visually-hidden" aria-hidden="true">
      <filter id="ink">
        <feTurbulence type="fractalNoise" baseFrequency="0.45" numOctaves="2" result="grain" />
        <feDisplacementMap in="SourceGraphic" in2="grain" scale="2" result="rough" />
        <feColorMatrix in="grain" values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0 0 0 -4 3.3" />
        <feComposite in="rough" operator="in" />
      </filter>
    </svg>
  );
}

export function StampCard({ device, card, fresh = 0 }: StampCardProps): ReactNode {
  const t = useWords(WORDS);
  const { reward } = device.card;
  // A reward that waits is shown as the full card that earned it, which may be shorter than the next.
  const { size: next, stamps = 0, rewards = 0, filled = 0 } = { ...device.card, ...card };
  const size = rewards > 0 ? Math.min(next, Math.ceil((stamps - filled) / rewards)) : next;
  const places = Array.from({ length: size }, (_, index) => index + 1);
  const columns = columnsFor(size);
  return (
    <div className="stamp-card">
      <p className="eyebrow">{t("stampCard")}</p>
      <h1>{device.name}</h1>
      {device.demo && <Notice tone="warn">{t("demo")}</Notice>}
      <div
        className="places"
        role="img"
        aria-label={card ? t("stampsOf", { n: stamps, size }) : t("stampCard")}
        style={{ "--columns": columns } as CSSProperties}
      >
        {places.map((place) => (
          <span key={place} className="place">
            {place > stamps && (place === size ? <Gift /> : place)}
            {place <= stamps && (
              <span
                className={place > stamps - fresh ? "ink fresh" : "ink"}
                // Each at its own angle, as by hand.
                style={{ rotate: `${((place * 47) % 44) - 22}deg` }}
              >
                {place === size ? <Gift /> : <Star fill="currentColor" />}
              </span>
            )}
          </span>
        ))}
      </div>
      <p className="promise">{reward ? t("collectFor", { n: size, reward }) : t("collect", { n: size })}</p>
      <InkFilter />
    </div>
  );
}
