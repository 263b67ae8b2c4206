/** Names the store that the admin token acts for. */
export const STORE_HEADER = "regulars-store";
