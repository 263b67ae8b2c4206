import type { CountryCode } from "libphonenumber-js";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { ChatAccount, Prisma, Sender, Store as StoreRow } from "../generated/prisma/client.js";
import { type Day, weekdayOf } from "../model/day.js";
import { createForecaster, type Forecaster } from "../model/forecaster.js";
import type { ShopCalendar } from "../model/open-days.js";
import { type PresetOptions, presetModel, readModel, type SavedModel } from "../model/store-model.js";
import { type App, perApp } from "../platform/app.js";
import { type Db, retryingRaces, selectRows, sql } from "../platform/database/sql.js";
import { found } from "../platform/errors.js";
import { dayOf, WEEKDAYS } from "../platform/fields.js";
import { visitDayAt } from "../platform/local-time.js";
import { hasLostSecret, openFields, SEALED_PARTS, type SealedPart } from "../platform/secrets/sealed-fields.js";
import { publicHolidays } from "./holidays.js";
import { callingCodeOf, readSettings, type Settings } from "./settings.js";

const HOLIDAYS_BACK_DAYS = 3 * 365;
const HOLIDAYS_AHEAD_DAYS = 2 * 365;

/** A store at one revision, with what its customers' forecasts and texts share. */
export class Store {
  readonly id: string;
  readonly name: string;
  readonly zone: string;
  readonly country: CountryCode;
  readonly callingCode: string;
  readonly settings: Settings;
  /** Of the declared closures. */
  readonly closureDays: Set<Day>;
  private knownForecaster?: Forecaster;

  constructor(
    readonly row: StoreRow,
    readonly sender: Sender | null,
    readonly publicUrl: string | undefined,
    private readonly loadedAt: number,
    readonly chat: ChatAccount | null = null,
  ) {
    this.id = row.id;
    this.name = row.name;
    this.zone = row.zone;
    this.country = row.country as CountryCode;
    this.callingCode = callingCodeOf(this.country);
    this.settings = readSettings(row.settings, this.country);
    this.closureDays = new Set(
      this.settings.closures.flatMap(({ from, to }) =>
        Array.from({ length: dayOf(to) - dayOf(from) + 1 }, (_, offset) => dayOf(from) + offset),
      ),
    );
  }

  /** The store as it would be after a change that is not stored. */
  with(change: Partial<StoreRow>): Store {
    return new Store({ ...this.row, ...change }, this.sender, this.publicUrl, this.loadedAt, this.chat);
  }

  dayAt(time: number): Day {
    return visitDayAt(time, this.zone);
  }

  /** Whether a chat address is of the account that the store has now. */
  isOwnChat(address: string): boolean {
    return this.chat !== null && address.startsWith(this.chat.addressPrefix);
  }

  /** Whether the owner has said that the shop is shut that day. */
  isClosedOn(day: Day): boolean {
    return this.closureDays.has(day) || this.settings.closedWeekdays.includes(WEEKDAYS[weekdayOf(day)]);
  }

  /** The parts with a secret whose key is not here, which the owner must enter again. */
  get lostSecrets(): SealedPart[] {
    return SEALED_PARTS.filter((part) => hasLostSecret(part === "mail" ? this.row.mail : this[part]));
  }

  /** Null if the store has neither said nor shown what a visit brings in. */
  get typicalSpend(): number | null {
    return this.settings.typicalSpend ?? this.row.meanSpend;
  }

  get presetOptions(): PresetOptions {
    const { trade, usualCycleDays, model } = this.settings;
    return { trade: trade ?? undefined, usualCycleDays: usualCycleDays ?? undefined, kind: model };
  }

  get calendar(): ShopCalendar {
    const today = this.dayAt(this.loadedAt);
    const region = this.settings.region ?? undefined;
    return {
      closedDays: [...new Set([...this.closureDays, ...this.row.shutDays, ...this.row.missingDays])].sort(
        (a, b) => a - b,
      ),
      openDays: this.row.openDays,
      holidays: publicHolidays(this.country, today - HOLIDAYS_BACK_DAYS, today + HOLIDAYS_AHEAD_DAYS, region),
    };
  }

  get forecaster(): Forecaster {
    if (!this.knownForecaster) {
      const saved = this.row.model as SavedModel | null;
      // The preset also stands in for a model that this release cannot read, which makes a refit due the next day.
      const model = (saved && readModel(saved)) ?? presetModel(this.presetOptions);
      this.knownForecaster = createForecaster(model, this.calendar);
    }
    return this.knownForecaster;
  }
}

const cachedStores = perApp(() => new LRUCache<string, Store>({ max: 2000 }));

/** The store at this revision or a later one, from memory if it is there. */
export async function storeAt(app: App, id: string, revision: number, db: Db = app.db): Promise<Store> {
  const cached = cachedStores(app).get(id);
  if (cached && cached.row.revision >= revision) return cached;
  const stored = found(await db.store.findUnique({ where: { id }, include: { sender: true, chat: true } }), "store");
  const { sender, chat, ...row } = openFields(app.secrets, stored);
  const store = new Store(row, sender, app.config.publicUrl, app.clock.now(), chat);
  cachedStores(app).set(id, store);
  return store;
}

export async function getStore(app: App, id: string): Promise<Store> {
  const { revision } = found(await app.db.store.findUnique({ where: { id }, select: { revision: true } }), "store");
  return storeAt(app, id, revision);
}

const revisionRow = z.object({ id: z.string(), revision: z.int() });

/**
 * Locks the stores until the transaction ends, so that what is decided from them stays true. Whoever changes a store's
 * customers, or what hangs on them, does this first. So they take turns, and cannot deadlock.
 */
export async function lockStores(app: App, tx: Db, ids: readonly string[]): Promise<Store[]> {
  const rows = await selectRows(
    tx,
    revisionRow,
    sql`SELECT id, revision FROM "Store" WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE`,
  );
  const stores: Store[] = [];
  for (const { id, revision } of rows) stores.push(await storeAt(app, id, revision, tx));
  return stores;
}

export async function lockStore(app: App, tx: Db, id: string): Promise<Store> {
  return found((await lockStores(app, tx, [id]))[0], "store");
}

/** A transaction that starts by locking the store. */
export function withStoreLocked<Result>(
  app: App,
  id: string,
  work: (tx: Db, store: Store, now: number) => Promise<Result>,
): Promise<Result> {
  return retryingRaces(() =>
    app.db.$transaction(async (tx) => work(tx, await lockStore(app, tx, id), app.clock.now())),
  );
}

/** Every change that a `Store` shows goes through here, so that each process's copy is renewed. */
export async function changeStore(app: App, id: string, data: Prisma.StoreUpdateInput, db: Db = app.db): Promise<void> {
  await db.store.update({ where: { id }, data: { ...data, revision: { increment: 1 } }, select: { id: true } });
  cachedStores(app).delete(id);
}

/** As part of a change, has every customer recomputed in the background. */
export const REFRESH_ALL = { refreshAfter: 0 } satisfies Prisma.StoreUpdateInput;
