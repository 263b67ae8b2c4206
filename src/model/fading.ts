const DAYS_TABULATED = 1024;

/** exp(−days / memory) for whole days, from a table: layer 2 needs several for each customer and day. */
export class Fading {
  private readonly table: Float64Array;

  constructor(private readonly memoryDays: number) {
    this.table = new Float64Array(DAYS_TABULATED);
    for (let days = 0; days < DAYS_TABULATED; days++) this.table[days] = Math.exp(-days / memoryDays);
  }

  after(days: number): number {
    return days < DAYS_TABULATED ? this.table[days] : Math.exp(-days / this.memoryDays);
  }
}
