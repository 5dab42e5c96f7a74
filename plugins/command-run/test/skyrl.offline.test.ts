import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readText } from "../../../plugin-sdk/src/index.ts";
import { canStandIn, standInCloud } from "../../../test/support/hosted/cloud.ts";
import { hasShared, root, sharedDir } from "../../../test/support/needs.ts";
import { project, rewardIf } from "../../../test/support/project.ts";
import { startProvider } from "../../../test/support/provider.ts";
import { serve, turnSent } from "../../../test/support/rollouts.ts";
import { daytonaStandIn } from "../../env-daytona/test/stand-in.ts";

const SKYRL = `${sharedDir}/corpus/trial-config/skyrl-default.yaml`;

/** Types until the terminal shows that the command has run. */
function policy({ body }) {
  const task_complete = body.messages.some(({ content }) => JSON.stringify(content).includes("answer=42"));
  const commands = task_complete ? [] : [{ keystrokes: "touch /tmp/out; echo answer=$((6 * 7))\n", duration: 0.1 }];
  return { text: JSON.stringify({ analysis: "a", plan: "p", commands, task_complete }) };
}

test.skipIf(!canStandIn || !hasShared)(
  "SkyRL's config runs unchanged, with its per-trial settings (shared corpus)",
  async () => {
    await using cloud = standInCloud();
    const daytona = await daytonaStandIn(cloud);
    using _ = { [Symbol.dispose]: daytona.close };
    await using vllm = await startProvider({ respond: policy });
    using user = project(daytona.env);
    cpSync(`${root}dist/catalogue/env-daytona`, user.path("daytona"), { recursive: true });
    symlinkSync(`${root}plugins/env-daytona/node_modules`, user.path("daytona/node_modules"));
    const plugins = ["--plugin", "./daytona", "--plugin", `${root}dist/catalogue/agent-terminus-2`];
    const path = user.path(user.task("hello", { test: rewardIf("[ -e /tmp/out ]") }));
    await using server = await serve(user, ["-c", SKYRL, ...plugins]);

    const sessions = ["first", "second"];
    const answers = await Promise.all(
      sessions.map((session_id) => {
        const config = { ...parse(readText(SKYRL)), task: { path } };
        config.agent.model_name = "hosted_vllm/Qwen3-8B";
        Object.assign(config.agent.kwargs, { api_base: `${vllm.url}/v1`, session_id });
        return server.post({ config });
      }),
    );

    for (const [index, { records }] of answers.entries()) {
      expect(records).toMatchObject([{}, { rollout: { reward: 1, tokens_complete: true } }, { delivered: 1 }]);
      const calls = vllm.requests.filter(({ body }) => body.session_id === sessions[index]);
      expect(records[1].rollout.conversations[0].turns).toEqual(calls.map(turnSent));
      expect(calls[0].body).toMatchObject({ model: "Qwen3-8B", temperature: 1, top_p: 1, top_k: -1, min_p: 0 });
    }
    expect(readdirSync(user.path("home/trials"))).toHaveLength(2);
    expect(cloud.live()).toEqual([]);
  },
);
