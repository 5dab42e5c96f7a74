import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { REAL_AGENTS } from "../support/agent-catalogue.ts";
import { agentSteps, expectSolved, plays, REAL_KEY, realRun, textsIn } from "../support/agent-run.ts";
import { dockerHost, exhaustive, IMAGES } from "../support/needs.ts";
import { reward, rewardIf } from "../support/project.ts";

// Prints which kinds of secret it finds, without holding or showing one.
const FIND_SECRETS = `grep -rahoE '(real|decoy)-secret-[0-9]+' /proc/[0-9]*/environ /proc/[0-9]*/cmdline \
/opt/harbor/run /app /etc /home /logs /root /tmp 2>/dev/null | cut -d- -f1 | sort -u`;
const WEB_TOOL = /web|fetch(url)?$|download|sourcegraph|codesearch/i;
const LONG_INSTRUCTION = `- First, ask @someone ${"é 'quoted' \"twice\" $HOME `id` 日本語 \\n\t\n".repeat(7500)}last.`;
const STATIC_BASH = "/bin/bash-static";
const SKILL = "---\nname: juggle\ndescription: Keeps three balls aloft.\n---\nThrow.\n";
const MCP_SERVERS = {
  stdio: { name: "stdio", fields: 'command = "python3"\nargs = ["/app/mcp-server.py"]' },
  sse: { name: "sse", fields: 'url = "http://127.0.0.1:8931/sse"' },
  "streamable-http": { name: "http", fields: 'url = "http://127.0.0.1:8931/mcp"\nheaders = { x-team = "blue" }' },
};
const START_MCP = `[environment.healthcheck]
command = "curl -s 127.0.0.1:8931 || { nohup python3 /app/mcp-server.py http >/dev/null 2>&1 & false; }"
interval_sec = 0.2
retries = 100`;

for (const agent of REAL_AGENTS) {
  const { name, version, capabilities } = agent;

  describe.skipIf(!dockerHost)(`the real ${name}`, { timeout: 300_000 }, () => {
    test("solves a task with no network and no Node, and never holds the real key", async () => {
      const look = `{ command -v node; ${FIND_SECRETS}; } >/app/found`;
      const work = plays(look, "echo hello >/app/out");
      // Some CLIs would download a program for their search tool.
      const searchTool = ({ tools }) => tools.find(({ name }) => /^(grep|grep_search|search)$/i.test(name))?.name;
      const respond = (request) =>
        request.toolResults === 2 && searchTool(request)
          ? { call: { name: searchTool(request), input: { pattern: "needle" } } }
          : work(request);
      await using user = await realRun(agent, { respond });
      user.task("hello", {
        files: { "environment/haystack.txt": "A needle.\n" },
        test: `cat /app/found\n${rewardIf("grep -qx hello /app/out")}`,
      });

      const ran = await user.run(["--ae", "DECOY=decoy-secret-1"]);

      expectSolved(ran);
      const { trial } = ran;
      expect(trial.agent_info).toMatchObject({ name, version });
      expect(trial.read("verifier/test-stdout.txt")).toBe("decoy\n");
      expect(user.filesIn("jobs").filter((file) => readFileSync(file).includes(REAL_KEY))).toEqual([]);
      const steps = agentSteps(await user.checkedTrajectory(trial));
      const searches = searchTool(user.mainCalls()[0]) !== undefined;
      expect(steps).toHaveLength(searches ? 4 : 3);
      if (searches) expect(JSON.stringify(steps[2].observation)).toContain("haystack.txt");
      expect(JSON.stringify(steps[1].tool_calls)).toContain("echo hello");
      expect(steps[1].observation.results).toHaveLength(1);
      const offered = user.mainCalls().flatMap(({ body, tools }) => [...tools, ...body.tools]);
      expect(offered.map((tool) => tool.name ?? tool.type).filter((tool) => WEB_TOOL.test(tool))).toEqual([]);
      expect(user.sessionFiles(join(trial.dir, "agent"))).toHaveLength(1);
      expect(trial.read(`agent/${name}.txt`)).not.toBe("");
    });

    test("takes MCP servers, skills, an effort and a long instruction, as a user who is not root", async () => {
      await using user = await realRun(agent);
      const servers = capabilities.mcp.map((transport) => ({ transport, ...MCP_SERVERS[transport] }));
      const tables = servers.map(
        ({ name, transport, fields }) =>
          `[[environment.mcp_servers]]\nname = "${name}"\ntransport = "${transport}"\n${fields}\n`,
      );
      user.write({ "skills/juggle/SKILL.md": SKILL });
      user.task("equipped", {
        toml: '[agent]\nuser = "nobody"',
        environment: `${START_MCP}\n${tables.join("")}`,
        test: `ls /tmp | sed -n s/^listed-//p\n${reward(1)}`,
        files: {
          "instruction.md": LONG_INSTRUCTION,
          "environment/mcp-server.py": readFileSync(new URL("mcp-server.py", import.meta.url)),
        },
      });

      const limits = 'model_info={"max_input_tokens":1000000}';
      const ran = await user.run(["--skill", "skills/juggle", "--ak", "reasoning_effort=low", "--ak", limits]);

      expectSolved(ran);
      const { body } = user.mainCalls()[0];
      const [texts, sent] = [textsIn(body), JSON.stringify(body)];
      const listed = ran.trial.read("verifier/test-stdout.txt").trim().split("\n");
      expect
        .soft(
          texts.some((text) => text.includes(LONG_INSTRUCTION)),
          "the instruction",
        )
        .toBe(true);
      expect.soft(sent.includes("juggle"), "the skill").toBe(true);
      expect.soft(sent.match(/(?:effort|thinkingLevel)":"(\w+)"/)?.[1].toLowerCase()).toBe("low");
      expect.soft(listed).toEqual(servers.map((server) => server.name).sort());
    });

    if (exhaustive)
      test.skipIf(!existsSync(STATIC_BASH))("runs commands on an image with no C library, or refuses it", async () => {
        await using user = await realRun(agent, { respond: plays("echo hello >/app/out") });
        user.task("bare", {
          image: null,
          test: rewardIf("grep -qx hello /app/out"),
          files: {
            "environment/Dockerfile": `FROM ${IMAGES.busybox}\nCOPY bash /bin/\nRUN chmod 755 /bin/bash\n`,
            "environment/bash": readFileSync(STATIC_BASH),
          },
        });
        const ran = await user.run();
        if (!agent.needsImageLibc) return expectSolved(ran);
        expect(ran.trial.outcome).toBe("void");
        expect(ran.trial.exception_info.exception_message).toContain("C library");
      });

    const ROUTES = ["/init", "/goal", "/compact", "/help"].map((route) => `${route} returns 500. Mend it.`);
    const OTHERS = ["/app/main.py is empty.", "![A plan](plan.png) Follow it.", "# Title\n\nUse `$HOME` and !`id`."];
    test.for(exhaustive ? [...ROUTES, ...OTHERS] : ROUTES.slice(0, 1))(
      "does not take %j for one of its commands",
      async (instruction) => {
        await using user = await realRun(agent);
        user.task("command-like", { test: reward(1), files: { "instruction.md": instruction } });
        expectSolved(await user.run());
        expect(textsIn(user.mainCalls()[0].body).some((text) => text.includes(instruction))).toBe(true);
      },
    );

    test("keeps a conversation across steps and from a saved session, or refuses to", async () => {
      await using user = await realRun(agent);
      const lastCall = (run) => JSON.stringify(run.mainCalls().at(-1).body);
      user.task("steps", {
        toml: '[[steps]]\nname = "one"\n[[steps]]\nname = "two"',
        files: {
          "instruction.md": undefined,
          "steps/one/instruction.md": "Remember the heron at git@pond.",
          "steps/two/instruction.md": "And the crane.",
        },
      });
      const resumed = await user.run(["--resume-trajectory"]);
      if (capabilities.resume) {
        expectSolved(resumed);
        expect(/heron at git@pond.*Done\..*crane/s.test(lastCall(user))).toBe(true);
      } else expect(resumed).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("resume_trajectory") });

      await using later = await realRun(agent);
      later.task("loaded", { files: { "instruction.md": "And the stork." } });
      const [saved] = capabilities.loadTrajectory ? user.sessionFiles(join(resumed.trial.dir, "steps/two/agent")) : [];
      later.write({ "saved.jsonl": saved ? readFileSync(saved) : "{}\n" });
      const loaded = await later.run(["--load-trajectory", "saved.jsonl"]);
      if (capabilities.loadTrajectory) {
        expectSolved(loaded);
        expect(/heron.*crane.*stork/s.test(lastCall(later))).toBe(true);
      } else expect(loaded).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("trajectory") });
    });
  });
}
