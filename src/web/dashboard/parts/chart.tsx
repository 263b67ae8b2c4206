import {
  BarController,
  BarElement,
  CategoryScale,
  type ChartConfiguration,
  Chart as ChartJs,
  type ChartType,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { type ReactNode, useEffect, useRef } from "react";

type Token = "ink" | "muted" | "line" | "edge" | "card" | "stamp" | "leaf" | "honey" | "sky" | "gold";

/** A canvas cannot read the style sheet's variables by itself. */
export function colour(token: Token, opacity = 1): string {
  const alpha = Math.round(opacity * 255).toString(16);
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`) + alpha.padStart(2, "0");
}

/** A touch anywhere above a label shows all its values. */
export const BY_COLUMN = { mode: "index", intersect: false } as const;

ChartJs.register(BarController, BarElement, LineController, LineElement, PointElement);
ChartJs.register(CategoryScale, LinearScale, Filler, Legend, Tooltip);

export const AS_PERCENT = { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 1 } as const;

function applyHouseStyle({ defaults }: typeof ChartJs): void {
  Object.assign(defaults, { color: colour("muted"), maintainAspectRatio: false, animation: false });
  defaults.locale = document.documentElement.lang;
  defaults.font.family = getComputedStyle(document.body).fontFamily;
  Object.assign(defaults.elements.point, { radius: 0, hitRadius: 12, pointStyle: "line" });
  Object.assign(defaults.elements.line, { borderWidth: 2.5, cubicInterpolationMode: "monotone" });
  Object.assign(defaults.elements.bar, { borderRadius: 3, pointStyle: "rect" });
  defaults.set("scale", { grid: { color: colour("line", 0.7) }, border: { display: false } });
  defaults.set("scales.category", { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 18 } });
  defaults.set("scales.linear", { beginAtZero: true, ticks: { maxTicksLimit: 6 } });
  defaults.set("plugins.legend", { position: "bottom", align: "start", labels: { usePointStyle: true } });
  defaults.set("plugins.tooltip", { backgroundColor: colour("ink") });
}

interface ChartProps<Type extends ChartType> {
  /** What it shows, for those who cannot see it. */
  label: string;
  config: ChartConfiguration<Type, unknown[], string>;
  tall?: boolean;
}

export function Chart<Type extends ChartType>({ label, config, tall }: ChartProps<Type>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    applyHouseStyle(ChartJs);
    const chart = new ChartJs(canvas.current as HTMLCanvasElement, config);
    return () => chart.destroy();
  }, [config]);
  return (
    <div className={tall ? "chart tall" : "chart"}>
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}
