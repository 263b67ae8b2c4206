import { setImmediate as nextTurn } from "node:timers/promises";

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Limits {
  size: number;
  /** How long to go on gathering after a call with this many items. */
  restMs?(count: number): number;
}

/** Gathers the items that arrive while one call is under way into the next call. An item that comes alone goes at once. */
export class Batcher<Item, Result> {
  private readonly waiting: Waiter<Item, Result>[] = [];
  private running: Promise<void> | null = null;
  private isFlushing = false;
  private endRest: () => void = (): void => {};

  constructor(
    private readonly run: (items: Item[]) => Promise<Result[]>,
    private readonly limits: Limits,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      this.running ??= this.runAll();
    });
  }

  get backlog(): number {
    return this.waiting.length;
  }

  /** Runs all that waits, with no more rests. */
  async flush(): Promise<void> {
    this.isFlushing = this.running !== null;
    this.endRest();
    await this.running;
  }

  private rest(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.endRest = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private async runAll(): Promise<void> {
    const { size, restMs } = this.limits;
    do {
      await nextTurn();
      const batch = this.waiting.splice(0, size);
      try {
        const results = await this.run(batch.map(({ item }) => item));
        for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
      const ms = this.isFlushing || this.waiting.length >= size ? 0 : restMs?.(batch.length);
      if (ms) await this.rest(ms);
    } while (this.waiting.length > 0);
    this.running = null;
    this.isFlushing = false;
  }
}
