import { Argument, Command } from "commander";
import { createRandom } from "../../src/model/random.js";
import { disk, faults } from "./faults.js";
import { texts } from "./texts.js";
import { year } from "./year.js";

const SCENARIOS = {
  texts,
  "faults-servers": (options) => faults({ ...options, mode: "servers" }),
  "faults-embedded": (options) => faults({ ...options, mode: "embedded" }),
  "disk-servers": () => disk({ mode: "servers" }),
  "disk-embedded": () => disk({ mode: "embedded" }),
  year,
};

const command = new Command("npm run chaos --")
  .addArgument(new Argument("[scenario...]").choices(Object.keys(SCENARIOS)))
  .option("--short", "the smaller runs")
  .option("--seed <number>", "for the faults and their order", Number, 1)
  .parse();
const { short, seed } = command.opts();

let failed = 0;
const names = command.args.length > 0 ? command.args : Object.keys(SCENARIOS);
for (const name of names) {
  console.error(`${name}, seed ${seed}`);
  try {
    const result = await SCENARIOS[name]({ size: short ? "short" : "full", seed, random: createRandom(seed) });
    console.log(`ok ${name} ${JSON.stringify(result)}`);
  } catch (error) {
    failed++;
    console.log(`FAILED ${name}`, error);
  }
}
console.log(`chaos: ${names.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
