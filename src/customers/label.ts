import { maskPhone } from "./phone.js";

export interface Identity {
  name: string | null;
  code: string | null;
  phone: string | null;
}

/** What to call a customer in a list or an email, without a whole phone number. */
export function labelOf({ name, code, phone }: Identity): string {
  return name ?? code ?? maskPhone(phone ?? "");
}
