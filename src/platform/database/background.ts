/** An SQL comment that opens a bulky statement which nobody waits for. The embedded database lets others pass it. */
export const BACKGROUND_MARK = "/* background */";
