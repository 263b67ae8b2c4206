export interface CountryRules {
  /** The widest local hours in which marketing may arrive. */
  from: string;
  to: string;
  pause?: { from: string; to: string };
  noSundays?: boolean;
}

const ELSEWHERE: CountryRules = { from: "08:00", to: "21:00" };

const BY_CALLING_CODE: Record<string, CountryRules> = {
  // Federal law allows 21:00, but several states stop at 20:00.
  "+1": { ...ELSEWHERE, to: "20:00" },
  "+33": { ...ELSEWHERE, to: "22:00", noSundays: true },
  "+886": { from: "09:00", to: "21:00", pause: { from: "12:30", to: "13:30" } },
};

/** Takes an E.164 number, or a calling code with its plus. */
export function rulesFor(phone: string): CountryRules {
  return (
    BY_CALLING_CODE[phone.slice(0, 2)] ??
    BY_CALLING_CODE[phone.slice(0, 3)] ??
    BY_CALLING_CODE[phone.slice(0, 4)] ??
    ELSEWHERE
  );
}
