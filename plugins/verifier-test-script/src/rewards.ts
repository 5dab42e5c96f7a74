import { isTable, TrialFailure, type VerifierResult } from "@harbor/plugin-sdk";

export const MAX_REWARD_BYTES = 1 << 20;
const MAX_DIMENSIONS = 1000;
// Beyond this, a sum or a variance of rewards could overflow.
const MAX_MAGNITUDE = 1e100;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const JSON_MEMBER = /("(?:[^"\\]|\\.)*")\s*:\s*("(?:[^"\\]|\\.)*"|[^,}\s]+)/g;

export const badReward = (file: string, problem: string) =>
  new TrialFailure("VerifierOutputParseError", `${file} ${problem}.`, { blame: "agent" });

const isReward = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= MAX_MAGNITUDE;

/** Reads `reward.txt` or `reward.json`. What is not a reward is an error, never 0. */
export function parseRewards(file: string, bytes: Uint8Array): VerifierResult {
  if (bytes.length === 0) throw new TrialFailure("RewardFileEmptyError", `${file} is empty.`, { blame: "agent" });
  const text = new TextDecoder().decode(bytes).trim();
  if (file.endsWith(".json")) return parseJson(file, text);
  // `+ 0` turns -0 into 0.
  if (text.length < 500 && DECIMAL.test(text) && isReward(Number(text)))
    return { rewards: { reward: Number(text) + 0 } };
  throw badReward(file, "must hold one finite number, such as 1 or 0.5");
}

function parseJson(file: string, text: string): VerifierResult {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // Python writes these without complaint.
    throw badReward(file, `is not valid JSON${/:\s*(NaN|-?Infinity)\b/.test(text) ? ": it has NaN or Infinity" : ""}`);
  }
  if (!isTable(json)) throw badReward(file, 'must hold an object of numbers, such as {"reward": 1}');
  const entries = Object.entries(json).map(([name, given]) => {
    const value = typeof given === "boolean" ? Number(given) : given;
    if (name === "__proto__" || name.length > 200) throw badReward(file, "has a name that cannot be a dimension's");
    if (!isReward(value)) throw badReward(file, `has ${JSON.stringify(name)}, which is not a finite number`);
    return [name, value + 0] as const;
  });
  if (entries.length === 0) throw badReward(file, "holds no reward");
  if (entries.length > MAX_DIMENSIONS) throw badReward(file, `has more than ${MAX_DIMENSIONS} dimensions`);
  // Only the text tells 1 from 1.0.
  const integers = [...text.matchAll(JSON_MEMBER)].flatMap(([, name = "", value = ""]) =>
    /^(-?\d+|true|false)$/.test(value) ? [JSON.parse(name) as string] : [],
  );
  return { rewards: Object.fromEntries(entries), ...(integers.length > 0 && { integer_rewards: integers }) };
}
