import { minorDigitsOf } from "../../../platform/money.js";

/** What a form holds. A field left empty is null. */
export class Entries {
  private readonly data: FormData;

  constructor(form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  /** As typed, spaces and all. */
  secret(name: string): string {
    return String(this.data.get(name) ?? "");
  }

  /** As one line, whatever was pasted. */
  text<Text extends string = string>(name: string): Text {
    return this.secret(name)
      .replace(/\p{Cc}+/gu, " ")
      .trim() as Text;
  }

  optional<Text extends string = string>(name: string): Text | null {
    return this.text<Text>(name) || null;
  }

  number(name: string): number {
    return Number(this.text(name));
  }

  optionalNumber(name: string): number | null {
    return this.has(name) ? this.number(name) : null;
  }

  /** In the minor unit, of which a price for each text may hold a fraction. */
  money(name: string, currency: string): number | null {
    return this.has(name) ? Number((this.number(name) * 10 ** minorDigitsOf(currency)).toFixed(3)) : null;
  }

  has(name: string): boolean {
    return this.text(name) !== "";
  }

  all<Text extends string = string>(name: string): Text[] {
    return this.data.getAll(name) as Text[];
  }
}
