import { basename, dirname, resolve } from "node:path";
import { defineCommand, type FlagValues, flag, HarborError, type Logger, plural } from "@harbor/plugin-sdk";
import {
  firstLine,
  isFullReward,
  readTrajectories,
  rewardOf,
  rolloutOf,
  type SavedTrial,
  trainingReward,
  verifierOutput,
} from "@harbor/plugin-sdk/results";
import { asShareGpt, conversationsOf, episodesOf } from "./conversations.ts";
import { dimensionChooser } from "./dimensions.ts";
import { otelTrace } from "./otel.ts";
import { jsonArray, jsonLines, writeText } from "./output.ts";
import { selectTrials } from "./selection.ts";

const switchOf = (name: string, description: string) => flag.toggle(`--${name}`, description, [`--no-${name}`]);

const flags = {
  path: flag.list("-p, --path <folder>", "A job, a trial, or a folder of jobs."),
  output: flag.text("-o, --output <file>", "Where to write the JSON Lines. Default: stdout."),
  format: flag.choice("-f, --format <name>", "Default: openai, which hf also means.", [
    "openai",
    "sharegpt",
    "rollouts",
    "otel",
    "hf",
  ]),
  sharegpt: switchOf("sharegpt", "The same as --format sharegpt."),
  filter: flag.choice("--filter <which>", "A success has a reward of at least 1. Default: all.", [
    "all",
    "success",
    "failure",
  ]),
  minReward: flag.number("--min-reward <reward>", "Keep the trials with at least this reward."),
  maxReward: flag.number("--max-reward <reward>", "Keep the trials with at most this reward."),
  dimension: flag.text("--dimension <name>", 'Which reward is meant. Default: "reward", or the only one.'),
  episodes: flag.choice("--episodes <which>", "A row for each answer, or the last and whole one only. Default: last.", [
    "all",
    "last",
  ]),
  subagents: switchOf("subagents", "Include sub-agents' conversations. Default: on."),
  recursive: switchOf("recursive", "Look for trials in deeper folders too. Default: on."),
  instructionMetadata: switchOf(
    "instruction-metadata",
    "Add the agent's first message from the user, as `instruction`.",
  ),
  verifierMetadata: switchOf("verifier-metadata", "Add the end of the tests' output, as `verifier_output`."),
  verbose: switchOf("verbose", "Name each trial that is left out."),
  push: flag.hidden(switchOf("push", "Upload to the Hugging Face Hub.")),
  repo: flag.hidden(flag.text("--repo <name>", "The dataset to upload to.")),
};
type Options = FlagValues<typeof flags>;

/** Why a trial gave no row, in the words of the summary. */
const OMISSIONS = {
  void: "void",
  no_reward: "without that reward",
  filtered: "filtered out by reward",
  no_trajectory: "without a conversation",
  unreadable: "with a trajectory that cannot be read",
  no_tokens: "without complete token ids and log-probabilities",
};
type Omission = keyof typeof OMISSIONS;

function omissionByReward(
  trial: SavedTrial,
  { filter = "all", minReward, maxReward, dimension }: Options,
): Omission | undefined {
  if (trial.outcome === "void") return "void";
  if (filter === "all" && minReward === undefined && maxReward === undefined) return undefined;
  const reward = trainingReward(trial, dimension);
  if (reward === undefined) return "no_reward";
  const succeeded = trial.outcome === "graded" && isFullReward(reward);
  const wanted = filter === "all" || succeeded === (filter === "success");
  return wanted && reward >= (minReward ?? -Infinity) && reward <= (maxReward ?? Infinity) ? undefined : "filtered";
}

async function rowsOf(trial: SavedTrial, options: Options, log: Logger): Promise<Iterable<object> | Omission> {
  if (options.format === "rollouts") {
    const rollout = await rolloutOf(trial, options);
    return rollout ? (rollout.tokens_complete ? [rollout] : "no_tokens") : "no_reward";
  }
  const { trajectories, problems } = await readTrajectories(trial);
  if (problems.length > 0) log.warn(`${trial.trial_name}: ${problems[0]}.`);
  const reward = rewardOf(trial, options.dimension);
  if (options.format === "otel") return [otelTrace(trial, trajectories, reward)];
  const conversations = conversationsOf(trajectories, options.subagents ?? true);
  if (conversations.length === 0) return problems.length > 0 ? "unreadable" : "no_trajectory";

  function* rows() {
    let episode = 0;
    for (const { step, source, tools, messages: whole } of conversations) {
      const opening = conversations.find((each) => each.step === step)?.messages;
      const about = {
        task: trial.task_name,
        trial_name: trial.trial_name,
        run_id: basename(dirname(trial.dir)),
        agent: trial.agent_info.name,
        model: trial.agent_info.model_info?.name ?? null,
        model_provider: trial.agent_info.model_info?.provider ?? null,
        date: trial.started_at,
        outcome: trial.outcome,
        reward,
        step,
        trace_source: source,
        ...(options.instructionMetadata && {
          instruction: opening?.find(({ role }) => role === "user")?.content ?? null,
        }),
        ...(options.verifierMetadata && { verifier_output: verifierOutput(trial, step) ?? null }),
      };
      for (const messages of options.episodes === "all" ? episodesOf(whole) : [whole]) {
        const conversation =
          options.format === "sharegpt"
            ? { conversations: asShareGpt(messages), tools: tools && JSON.stringify(tools) }
            : { messages, tools };
        yield { ...conversation, ...about, episode: `episode-${episode++}` };
      }
    }
  }
  return rows();
}

function formatOf({ format, sharegpt, push, repo }: Options) {
  if (push)
    throw new HarborError("USAGE", "Harbor does not upload to the Hugging Face Hub.", {
      hint: `Write a file with -o traces.jsonl, then run \`hf upload ${repo ?? "ORG/NAME"} traces.jsonl --repo-type dataset\`.`,
    });
  if (!format || format === "hf") return sharegpt ? "sharegpt" : "openai";
  if (!sharegpt || format === "sharegpt") return format;
  throw new HarborError("USAGE", `--sharegpt does not go with --format ${format}.`, { hint: "Give one of them." });
}

export const exportTraces = defineCommand({
  args: { "[paths...]": "The same as -p." },
  flags,
  async run({ harbor, args, flags, json, signal, report }) {
    const options = { ...flags, format: formatOf(flags) };
    const paths = [...(flags.path ?? []), ...args];
    if (paths.length === 0) throw new HarborError("USAGE", "There is nothing to export.", { hint: "Give -p JOB." });
    const trials = selectTrials({ harbor, signal }, paths, flags.recursive);
    const dimensionFor = await dimensionChooser(trials, flags.dimension);

    const summary = { n_rows: 0, n_trials: 0, left_out: {} as Partial<Record<Omission, number>> };
    async function* rows() {
      for await (const trial of trials()) {
        const dimension = await dimensionFor(trial);
        const own = { ...options, dimension: dimension ?? undefined };
        const made =
          dimension === null ? "no_reward" : (omissionByReward(trial, own) ?? (await rowsOf(trial, own, harbor.log)));
        if (typeof made === "string") {
          summary.left_out[made] = (summary.left_out[made] ?? 0) + 1;
          if (flags.verbose) harbor.log.info(`Left out ${firstLine(trial.trial_name)}: ${OMISSIONS[made]}.`);
          continue;
        }
        summary.n_trials++;
        for (const row of made) {
          summary.n_rows++;
          yield row;
        }
      }
    }
    const file = flags.output && resolve(harbor.cwd, flags.output);
    await writeText(file, (json && !file ? jsonArray : jsonLines)(rows()));

    const omitted = Object.entries(summary.left_out).map(([why, count]) => `${count} ${OMISSIONS[why as Omission]}`);
    const lines = [
      `Wrote ${plural(summary.n_rows, "row")} from ${plural(summary.n_trials, "trial")}${file ? ` to ${flags.output}` : "."}`,
      omitted.length > 0 && `Left out: ${omitted.join(", ")}.`,
      summary.left_out.no_tokens &&
        "To record tokens, run with --ak collect_rollout_details=true on a server such as vLLM.",
    ];
    const text = lines.filter(Boolean).join("\n");
    if (file) report({ file, format: options.format, ...summary }, text);
    else harbor.log.info(text);
  },
});
