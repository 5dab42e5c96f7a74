// The sampling half of a GRPO loop: a group of rollouts for each task, and their advantages within the group.
//   harbor add-plugin agent-terminus-2
//   npx tsx examples/rollouts/train.ts examples/rollouts/trial.yaml tasks/build-order
import { createHarbor, openRollouts, type Rollout, type RolloutGroup } from "@harbor/harbor";

const [STEPS, GROUP_SIZE] = [2, 4];
const [configFile = "trial.yaml", ...tasks] = process.argv.slice(2);

type Sample = { rollout: Rollout; advantage: number };

async function samplesOf(group: RolloutGroup): Promise<Sample[]> {
  const rollouts: Rollout[] = [];
  for await (const rollout of group) rollouts.push(rollout);
  const { missing } = await group.summary;
  for (const { reason, message } of missing) console.error(`A rollout is missing (${reason}): ${message}`);
  // What is missing says nothing of the policy, so it has no part in the baseline.
  const baseline = rollouts.reduce((total, { reward }) => total + reward, 0) / rollouts.length;
  return rollouts
    .filter(({ tokens_complete }) => tokens_complete)
    .map((rollout) => ({ rollout, advantage: rollout.reward - baseline }));
}

/** Your optimiser goes here. Resolve with the name under which your server offers the new weights. */
async function train(step: number, samples: Sample[], model: string): Promise<string> {
  const turns = samples.flatMap(({ rollout }) => rollout.conversations.flatMap(({ turns }) => turns));
  const tokens = turns.reduce((total, turn) => total + (turn.completion_token_ids?.length ?? 0), 0);
  console.log(JSON.stringify({ step, model, tokens, advantages: samples.map(({ advantage }) => advantage) }));
  return model;
}

const harbor = createHarbor();
const { config } = await harbor.loadTrialConfig([configFile]);
const rollouts = openRollouts(harbor, { config, concurrency: 8, keep: "missing" });
try {
  let model = config.agent?.model_name ?? "hosted_vllm/policy";
  for (let step = 1; step <= STEPS; step++) {
    rollouts.useModel({ model_name: model });
    const groups = await Promise.all(tasks.map((task) => samplesOf(rollouts.group({ task, n: GROUP_SIZE }))));
    model = await train(step, groups.flat(), model);
  }
} finally {
  await rollouts.close();
}
