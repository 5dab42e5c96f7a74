import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { SMALLEST_AGENT as agent } from "../support/agent-catalogue.ts";
import { projectWithPacks } from "../support/agent-project.ts";
import { exhaustive, hasNamespaces, imageDir, root } from "../support/needs.ts";
import { isRoot } from "../support/ordinary-user.ts";
import { project, rewardIf } from "../support/project.ts";
import { hasRegistry, registryIn } from "../support/registry.ts";

async function listening(serve) {
  const server = createServer({ pauseOnConnect: true }, serve);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: server.address().port, [Symbol.dispose]: () => void server.close() };
}

test.skipIf(!isRoot || !hasNamespaces || !imageDir || !hasRegistry)(
  "after a prefetch, a job with tasks from git, a registry's image and a real agent runs with no network",
  { timeout: 600_000 },
  async () => {
    using user = projectWithPacks();
    user.env.DOCKER_HOST = `unix://${user.path("no-engine.sock")}`;
    // With all the packs that other tests share there would be nothing to fetch. Node is kept, for its size.
    const packs = join(user.env.HARBOR_HOME, "cache/packs");
    const shared = realpathSync(packs);
    rmSync(packs);
    mkdirSync(packs);
    for (const name of readdirSync(shared).filter((name) => !exhaustive && /^(node|glibc)-.*-\w{8}$/.test(name)))
      symlinkSync(join(shared, name), join(packs, name));
    const spare = await listening();
    spare[Symbol.dispose]();
    const { image, serving } = registryIn(user, spare.port);
    {
      using origin = project();
      using git = await listening((socket) => {
        const args = ["daemon", "--inetd", "--export-all", `--base-path=${origin.dir}`];
        spawn("git", args, { stdio: [socket, socket, "ignore"], env: origin.env });
        socket.destroy();
      });
      // An allowlist needs a pack of Harbor's own.
      const toml = `[environment]\ndocker_image = "${image}"\nnetwork_mode = "allowlist"\nallowed_hosts = ["192.0.2.1"]\n`;
      origin.task("a", { test: rewardIf('[ "$(cat /tmp/answer)" = by-image ]'), files: { "task.toml": toml } });
      const commit = "git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm Add";
      await execa("sh", ["-ec", commit], { cwd: origin.dir, env: origin.env, extendEnv: false });
      user.write({
        "model.json": [{ shell: "echo $GIVEN >/tmp/answer" }, { text: "Done." }],
        "harbor.config.json": {
          plugins: [`${root}dist/catalogue/${agent.plugin}`],
          environment: { type: "native" },
          tasks: [{ git_url: `git://127.0.0.1:${git.port}/.git`, path: "tasks/a" }],
          agents: [{ name: agent.name, model_name: "scripted/model.json", kwargs: { version: agent.version } }],
        },
      });
      const fetched = await user.harbor(["job", "prefetch", "--job-name", "job"], { under: serving });
      expect(fetched.exitCode, fetched.stderr).toBe(0);
    }

    // Nor is there a cache of the installer's to fall back on.
    rmSync(user.path("home/.npm"), { recursive: true, force: true });
    const ran = await user.harbor(["job", "resume", "-p", "jobs/job"], { under: ["unshare", "--net"] });
    expect(ran.exitCode, ran.stderr).toBe(0);
    expect(user.trials()).toMatchObject([{ outcome: "graded", verifier_result: { rewards: { reward: 1 } } }]);
  },
);
