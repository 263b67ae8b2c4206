/** The one source of the time, in milliseconds since 1970, so that a replay or a test can move it. */
export interface Clock {
  now(): number;
}

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** A visit before 04:00 belongs to the evening before. */
export const ROLLOVER_MINUTE = 4 * 60;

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
