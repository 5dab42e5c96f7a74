import { writeFileSync } from "node:fs";
import { relative } from "node:path";
import { expect, test } from "vitest";
import { dockerHost, hasNamespaces } from "../../../test/support/needs.ts";
import { NATIVE, project } from "../../../test/support/project.ts";

async function doctor(p, flags, options = {}) {
  const ran = await p.harbor(["doctor", "--json", ...flags], options);
  const { ok, findings } = JSON.parse(ran.stdout);
  expect(ran.exitCode).toBe(ok ? 0 : 1);
  return { ok, findings, faults: findings.filter(({ status }) => status === "failed") };
}

test.skipIf(!dockerHost)("a working engine passes, and one that is down fails with a remedy", async () => {
  using p = project();
  const { ok, findings } = await doctor(p, []);
  expect(ok).toBe(true);
  expect(findings).toContainEqual({ subject: "engine", status: "ok", detail: expect.stringContaining(dockerHost) });
  const down = await doctor(p, ["-e", "docker"], { env: { DOCKER_HOST: `unix://${p.path("absent.sock")}` } });
  expect(down.faults).toEqual([expect.objectContaining({ subject: "sandbox", remedy: expect.any(String) })]);
});

test.skipIf(!hasNamespaces)(
  "a missing key, a broken plugin and a jobs folder that cannot be made are each named",
  async () => {
    using p = project();
    await p.harbor(["add-plugin", "agent-command", "agent-aider"]);
    p.write({
      "harbor.config.json": { agents: [{ name: "aider", model_name: "anthropic/m", kwargs: { version: "1.0.0" } }] },
    });
    expect((await doctor(p, NATIVE)).faults).toEqual([
      expect.objectContaining({ subject: "agent", remedy: expect.stringContaining("ANTHROPIC_API_KEY") }),
    ]);
    expect((await doctor(p, NATIVE, { env: { ANTHROPIC_API_KEY: "dummy-key-123456" } })).faults).toEqual([]);

    p.write({ "harbor.config.json": { jobs_dir: "file/jobs" }, file: "" });
    const { dir } = (await p.library()).plugins().find(({ name }) => name === "@harbor/agent-command");
    writeFileSync(
      `${dir}/${p.json(relative(p.dir, dir), "plugin.json").entry ?? "entry.mjs"}`,
      "throw new Error('damaged')",
    );
    expect((await doctor(p, NATIVE)).faults).toEqual([
      expect.objectContaining({ subject: "disk", remedy: expect.stringContaining("-o") }),
      expect.objectContaining({ subject: "plugins", remedy: expect.stringContaining("update-plugin") }),
    ]);
  },
);
