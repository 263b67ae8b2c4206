import { useWords } from "../../shared/language.js";
import { useFormat } from "./format.js";
import { AMOUNTS } from "./shop.words.js";

/** Says what customers are worth: in money, or in visits while the shop has given no prices. */
export function useValue(currency: string | null): (value: number) => string {
  const amount = useWords(AMOUNTS);
  const format = useFormat();
  return (value) => (currency ? format.roughMoney(value) : amount("visits", { n: Math.round(value) }));
}
