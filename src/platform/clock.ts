/** The one source of the time, in milliseconds since 1970, so that a replay or a test can move it. */
export interface Clock {
  now(): number;
}

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

export const systemClock: Clock = { now: (): number => Date.now() };

export class ManualClock implements Clock {
  constructor(private time: number) {}

  now(): number {
    return this.time;
  }

  set(time: number): void {
    this.time = time;
  }
}
