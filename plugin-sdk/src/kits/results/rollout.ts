import { HarborError, parseInput, type TrialResult, z } from "../../index.ts";
import { rewardOf } from "./measures.ts";
import { readTrajectories } from "./trajectories.ts";
import { type SavedTrial, stepFolders, tamperKindsOf } from "./trials.ts";

/** One call to the model, in the server's own tokens. What the server did not give is null. */
export interface RolloutTurn {
  prompt_token_ids: number[] | null;
  completion_token_ids: number[] | null;
  /** One for each completion token. */
  logprobs: number[] | null;
}

/** One finished trial, as reinforcement learning needs it. */
export interface Rollout {
  trial_name: string;
  task_name: string;
  task_digest: string | null;
  group: string;
  agent: string;
  model: string | null;
  outcome: "graded" | "forfeit";
  failure_cause: TrialResult["failure_cause"];
  exception_type: string | null;
  /** A forfeit has the task's minimum. */
  reward: number;
  /** Every dimension that the verifier gave. Null for a forfeit. */
  rewards: Record<string, number> | null;
  /** The kinds of the trial's tamper flags. */
  tamper_flags: string[];
  /** Whether there are turns, and each has prompt ids, completion ids and a log-probability for each of those. */
  tokens_complete: boolean;
  /** Within each step of the task, the agent's own comes first, then those of sub-agents and side calls. */
  conversations: { step: string | null; turns: RolloutTurn[] }[];
}

const perTurn = z.array(z.array(z.number()).nullable()).nullish();
const detailsSchema = z.array(
  z.object({ prompt_token_ids: perTurn, completion_token_ids: perTurn, logprobs: perTurn }),
);

const filled = (values: number[] | null | undefined) => (values?.length ? values : null);

const turnOf = (given: { [Key in keyof RolloutTurn]?: number[] | null }): RolloutTurn => ({
  prompt_token_ids: filled(given.prompt_token_ids),
  completion_token_ids: filled(given.completion_token_ids),
  logprobs: filled(given.logprobs),
});

const hasTokens = ({ turns }: Rollout["conversations"][number]) =>
  turns.some((turn) => turn.completion_token_ids ?? turn.logprobs);

function recordedConversations(trial: SavedTrial): Rollout["conversations"] {
  return stepFolders(trial).flatMap(({ step }, index) => {
    const { agent_result } = trial.step_results?.[index] ?? trial;
    const where = `rollout_details in ${trial.dir}/result.json`;
    return parseInput(detailsSchema, agent_result?.rollout_details ?? [], { code: "JOB_INVALID", where }).map(
      (item) => {
        const lengths = Object.values(item).map((lists) => lists?.length ?? 0);
        // Lists of different lengths cannot be matched turn by turn, so only the longest are kept.
        const length = Math.max(0, ...lengths);
        const at = (lists: z.output<typeof perTurn>, turn: number) => (lists?.length === length ? lists[turn] : null);
        const turns = Array.from({ length }, (_, turn) =>
          turnOf({
            prompt_token_ids: at(item.prompt_token_ids, turn),
            completion_token_ids: at(item.completion_token_ids, turn),
            logprobs: at(item.logprobs, turn),
          }),
        );
        return { step, turns };
      },
    );
  });
}

/** Some of upstream's agents keep token ids only in their trajectories. */
async function conversationsInTrajectories(trial: SavedTrial): Promise<Rollout["conversations"]> {
  const { trajectories, problems } = await readTrajectories(trial);
  // Some of the turns would pass for all of them.
  if (problems.length > 0) return [];
  return trajectories.map(({ step, trajectory }) => ({
    step,
    turns: trajectory.steps.flatMap(({ metrics, is_copied_context }) =>
      metrics && !is_copied_context ? turnOf(metrics) : [],
    ),
  }));
}

/** The reward that a trial may be trained on. Undefined if it has none, as a void or ungraded trial never does. */
export function trainingReward(trial: TrialResult, dimension?: string): number | undefined {
  const reward = rewardOf(trial, dimension);
  if (reward !== null || dimension !== undefined) return reward ?? undefined;
  if (trial.outcome === "void" || trial.outcome === "ungraded") return undefined;
  const names = Object.keys(trial.verifier_result?.rewards ?? trial.forfeit_reward).join(", ");
  throw new HarborError("DIMENSION_NEEDED", `${trial.trial_name} has several rewards, and none is named "reward".`, {
    hint: `Choose a dimension from: ${names}.`,
  });
}

/** Undefined where `trainingReward` is, so that a fault outside the sandbox never becomes a training signal. */
export async function rolloutOf(
  trial: SavedTrial,
  { dimension }: { dimension?: string } = {},
): Promise<Rollout | undefined> {
  const reward = trainingReward(trial, dimension);
  if (reward === undefined) return undefined;
  const recorded = recordedConversations(trial).filter(hasTokens);
  const conversations = recorded.length > 0 ? recorded : (await conversationsInTrajectories(trial)).filter(hasTokens);
  const isWhole = ({ prompt_token_ids, completion_token_ids, logprobs }: RolloutTurn) =>
    prompt_token_ids && completion_token_ids && completion_token_ids.length === logprobs?.length;
  const graded = trial.outcome === "graded";
  return {
    trial_name: trial.trial_name,
    task_name: trial.task_name,
    task_digest: trial.task_digest,
    group: trial.group,
    agent: trial.agent_info.name,
    model: trial.config.agent.model_name,
    outcome: graded ? "graded" : "forfeit",
    failure_cause: trial.failure_cause,
    exception_type: trial.exception_info?.exception_type ?? null,
    reward,
    rewards: graded ? (trial.verifier_result?.rewards ?? null) : null,
    tamper_flags: tamperKindsOf(trial),
    tokens_complete: conversations.length > 0 && conversations.every(({ turns }) => turns.every(isWhole)),
    conversations,
  };
}
