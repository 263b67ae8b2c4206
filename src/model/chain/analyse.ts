import { applyWhatIf, type Chain, matrixPower, toChain, type WhatIf } from "./chain.js";
import { type LongRun, longRun } from "./long-run.js";

export const DEFAULT_MONTHS = 12;

export interface ChainOptions {
  /** How far to project. */
  months?: number;
  whatIf?: WhatIf;
}

export interface ChainAnalysis extends Chain, LongRun {
  /** Pⁿ. */
  power: { months: number; matrix: number[][] };
}

export interface MatrixReport extends ChainAnalysis {
  whatIf: (ChainAnalysis & { change: WhatIf }) | null;
}

export function analyse(chain: Chain, months: number): ChainAnalysis {
  return { ...chain, ...longRun(chain), power: { months, matrix: matrixPower(chain, months) } };
}

/** All that follows from `{ states, matrix }`, which is checked first. */
export function matrixReport(input: unknown, { months = DEFAULT_MONTHS, whatIf }: ChainOptions = {}): MatrixReport {
  const chain = toChain(input);
  return {
    ...analyse(chain, months),
    whatIf: whatIf ? { change: whatIf, ...analyse(applyWhatIf(chain, whatIf), months) } : null,
  };
}
