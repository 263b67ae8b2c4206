// Loaded before the service, in each of its threads: the machine's clock, moved by the milliseconds in a file.
const { readFileSync } = require("node:fs");

const realNow = Date.now;
let shift = 0;
let readAt = 0;

Date.now = () => {
  const now = realNow();
  if (now - readAt > 20) [shift, readAt] = [Number(readFileSync(process.env.CLOCK_SHIFT_FILE, "utf8")), now];
  return now + shift;
};
