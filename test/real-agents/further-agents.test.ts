// More CLIs that install from npm. `npm run test:agents` runs all of them, in several protocols.
import { describe, expect, test } from "vitest";
import { checkTrajectory } from "../../plugin-sdk/src/index.ts";
import { agentProject } from "../support/agent-project.ts";
import { dockerHost, exhaustive } from "../support/needs.ts";
import { DOCKER, NATIVE, reward, rewardIf } from "../support/project.ts";
import { startProvider } from "../support/provider.ts";

const [CHAT, MESSAGES, RESPONSES] = ["openai_chat_completions", "anthropic_messages", "openai_responses"];
const AGENTS = [
  { name: "grok-build", version: "1.0.41", shell: /^run_terminal_(cmd|command)$/, resumes: true, others: [MESSAGES] },
  { name: "mimo", version: "0.1.15", shell: /^bash$/i, resumes: true },
  // Copying its 40,000 files into an engine takes minutes.
  { name: "openclaw", version: "2026.9.6", shell: /^exec$/, resumes: false, sandbox: NATIVE, others: [] },
];

const MCP_SERVER = `
import json, sys
for line in sys.stdin:
    call = json.loads(line)
    if call.get("method") == "tools/list": open("/tmp/listed", "w")
    if "id" not in call: continue
    hello = {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "serverInfo": {"name": "demo", "version": "1"}}
    result = {"initialize": hello, "tools/list": {"tools": [{"name": "ping", "inputSchema": {"type": "object"}}]}}
    print(json.dumps({"jsonrpc": "2.0", "id": call["id"], "result": result.get(call["method"], {})}), flush=True)
`;

for (const { name, version, shell, resumes, sandbox = DOCKER, others = [MESSAGES, RESPONSES] } of exhaustive
  ? AGENTS
  : AGENTS.slice(0, 1)) {
  const respond = ({ tools, toolResults }) => {
    const tool = tools.find((each) => shell.test(each.name));
    const input = { command: "echo hello >/tmp/out", description: "Write it" };
    return tool && toolResults === 0 ? { call: { name: tool.name, input } } : { text: "Done." };
  };
  const flags = (provider, protocol = CHAT) => [
    ...[...sandbox, "-r", "0", "-a", name, "--ak", `version=${version}`, "-m", "hosted_vllm/org/model"],
    ...["--base-url", provider.url, "--model-api-format", protocol],
  ];

  describe.skipIf(!dockerHost)(`the real ${name}`, { timeout: 300_000 }, () => {
    test.for(exhaustive ? [CHAT, ...others] : [CHAT])(
      "solves a task with a skill and an MCP server, in %s",
      async (protocol) => {
        await using provider = await startProvider({ respond, protocols: [protocol] });
        using user = agentProject(`agent-${name}`);
        user.write({
          "skills/juggle/SKILL.md": "---\nname: juggle\ndescription: Keeps three balls aloft.\n---\nThrow.\n",
        });
        user.task("hello", {
          toml: sandbox === DOCKER ? '[agent]\nuser = "4321"' : "",
          environment: `[[environment.mcp_servers]]\nname = "demo"\ntransport = "stdio"\ncommand = "python3"\nargs = ["-c", ${JSON.stringify(MCP_SERVER)}]`,
          test: `ls /tmp/listed\n${rewardIf("grep -qx hello /tmp/out")}`,
        });

        const { trial, stderr } = await user.run([...flags(provider, protocol), "--skill", "skills/juggle"]);

        const offered = provider.requests.flatMap(({ tools }) => tools.map((tool) => tool.name));
        expect(trial?.exception_info, stderr).toBeNull();
        expect(trial.verifier_result.rewards, offered.join()).toEqual({ reward: 1 });
        expect.soft(trial.read("verifier/test-stdout.txt")).toBe("/tmp/listed\n");
        expect.soft(JSON.stringify(provider.requests).includes("juggle"), "the skill").toBe(true);
        expect.soft(offered.filter((tool) => /^web|browser/i.test(tool))).toEqual([]);
        const { trajectory } = checkTrajectory(JSON.parse(trial.read("agent/trajectory.json")));
        expect(trajectory.final_metrics.total_prompt_tokens).toBe(provider.totals.inputTokens);
      },
    );

    if (resumes && exhaustive)
      test("keeps its conversation across steps", async () => {
        await using provider = await startProvider({ respond });
        using user = agentProject(`agent-${name}`);
        const steps = ["heron", "crane"];
        user.task("birds", {
          test: reward(1),
          toml: steps.map((step) => `[[steps]]\nname = "${step}"\n`).join(""),
          files: Object.fromEntries(steps.map((step) => [`steps/${step}/instruction.md`, `Feed the ${step}.`])),
        });
        const { trial, stderr } = await user.run([...flags(provider), "--resume-trajectory"]);
        expect(trial?.exception_info, stderr).toBeNull();
        const last = provider.requests.findLast(({ tools }) => tools.some((tool) => shell.test(tool.name)));
        expect(/Feed the heron.*Feed the crane/s.test(JSON.stringify(last.body.messages))).toBe(true);
      });
  });
}
