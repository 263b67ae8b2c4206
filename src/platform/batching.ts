import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Gathers the items that arrive while one call is under way into the next call. An item that comes alone goes at once. */
export class Batcher<Item, Result> {
  private readonly waiting: Waiter<Item, Result>[] = [];
  private running: Promise<void> | null = null;

  constructor(
    private readonly run: (items: Item[]) => Promise<Result[]>,
    private readonly limits: { size: number; restMs?: number },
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

  async idle(): Promise<void> {
    await this.running;
  }

  private async runAll(): Promise<void> {
    do {
      await nextTurn();
      const batch = this.waiting.splice(0, this.limits.size);
      try {
        const results = await this.run(batch.map(({ item }) => item));
        for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
      const { size, restMs } = this.limits;
      if (restMs && this.waiting.length > 0 && this.waiting.length < size) await pause(restMs);
    } while (this.waiting.length > 0);
    this.running = null;
  }
}
