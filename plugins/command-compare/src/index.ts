import {
  defineCommand,
  definePlugin,
  EXIT_CODES,
  type Flag,
  flag,
  HarborError,
  UNSCORED_CONVENTIONS,
} from "@harbor/plugin-sdk";
import { lacksDimension, mainDimension } from "@harbor/plugin-sdk/results";
import type { Range } from "@harbor/plugin-sdk/statistics";
import { compareSides } from "./comparison.ts";
import { readSides, type Side } from "./sides.ts";
import { comparisonText } from "./text.ts";

const range: Flag<Range> = {
  ...flag.text("--range <lowest,highest>", "The possible rewards, if they are not 0 to 1."),
  parse(text) {
    const [lowest = NaN, highest = NaN, ...more] = text.split(",").map((end) => (end.trim() ? Number(end) : NaN));
    if (more.length === 0 && lowest < highest && Number.isFinite(highest - lowest)) return [lowest, highest];
    throw new Error("Give two numbers, such as 0,100.");
  },
};

function chooseDimension(sides: readonly Side[], asked: string | undefined): string {
  const known = [...new Set(sides.flatMap(({ dimensions }) => [...dimensions]))].sort();
  const dimension = asked ?? mainDimension(known);
  if (dimension !== undefined && (known.length === 0 || known.includes(dimension))) return dimension;
  if (asked) throw lacksDimension("The trials", asked, known);
  throw new HarborError("DIMENSION_NEEDED", "The trials have several rewards.", {
    hint: `Give --dimension, as one of: ${known.join(", ")}.`,
  });
}

const compare = defineCommand({
  args: { "<jobs...>": "Job folders. JOB:NAME takes one group, agent or model of a job." },
  flags: {
    dimension: flag.text("--dimension <name>", 'The reward to compare. Default: "reward", or the only one.'),
    range,
    unscored: flag.choice(
      "--unscored <convention>",
      "How trials without a reward count. Default: fair.",
      UNSCORED_CONVENTIONS,
    ),
    baseline: flag.toggle("--baseline", "Compare each with the first only, rather than every pair."),
    allowPatches: flag.toggle("--allow-patches", "Also pair tasks whose changes reach neither agent nor verifier."),
    attribution: flag.toggle("--attribution", "Break down the gap. Default: for the pairs that share a model.", [
      "--no-attribution",
    ]),
  },
  async run({ harbor, args, flags, signal, report }) {
    const sides = await readSides(harbor, args, signal);
    const options = {
      dimension: chooseDimension(sides, flags.dimension),
      unscored: flags.unscored ?? "fair",
      range: flags.range,
      baseline: flags.baseline ?? false,
      allowPatches: flags.allowPatches ?? false,
      attribution: flags.attribution,
    };
    const comparison = await compareSides(harbor, sides, options, signal);
    report(comparison, comparisonText(comparison));
    return comparison.pairs.some(({ n_tasks }) => n_tasks > 0) ? EXIT_CODES.done : EXIT_CODES.incomplete;
  },
});

export default definePlugin({ commands: { compare } });
