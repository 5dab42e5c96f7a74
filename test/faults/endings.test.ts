// However a trial ends, nothing of it stays, and nothing of anyone else's goes.
import { existsSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { dockerHost, IMAGES } from "../support/needs.ts";
import { until } from "../support/project.ts";
import { canInjectFaults, FLAGS, ownEngine, watchedProject } from "./support.ts";

const isWaiting = (p) =>
  existsSync(p.path("jobs/job")) &&
  p.filesIn("jobs/job").some((file) => file.endsWith("oracle.txt") && readFileSync(file, "utf8").includes("waiting"));

/** Interrupts a job in which one trial has passed, one has timed out and one got no image. */
async function endEachWay(p, flags, dockerfile) {
  p.task("a-passes");
  p.task("b-times-out", { toml: "[agent]\ntimeout_sec = 0.5", solve: "sleep 600" });
  p.task("c-unbuilt", { image: null, files: { "environment/Dockerfile": `FROM ${IMAGES.busybox}\n${dockerfile}\n` } });
  p.task("d-cancelled", { solve: "echo waiting; sleep 600" });
  const running = p.harbor(["run", "-p", "tasks", "--job-name", "job", "-n", "1", ...flags]);
  await Promise.race([until(() => isWaiting(p)), running]);
  running.kill("SIGINT");
  const { stderr } = await running;
  expect(
    p.trials().map(({ exception_info }) => exception_info?.exception_type),
    stderr,
  ).toEqual([undefined, "AgentTimeoutError", "SandboxBuildFailedError", "CancelledError"]);
  await p.expectNothingLeft();
}

test.skipIf(!canInjectFaults)("a pass, a timeout, a failed build and a cancel leave nothing on native", async () => {
  await using p = watchedProject("native");
  await endEachWay(p, FLAGS.native, "COPY absent /");
});

// On an engine of its own, so that all that it holds can be compared, labelled or not, and its caches can be cleaned.
test.skipIf(!canInjectFaults || !dockerHost)("nor on Docker, where cache clean spares the user's own", async () => {
  await using p = watchedProject("docker");
  await using engine = await ownEngine(p.path("engine"));
  p.env.DOCKER_HOST = engine.host;
  const docker = async (line) => (await execa("docker", line.split(" "), { env: p.env, extendEnv: false })).stdout;
  const holdings = (...lists) =>
    Promise.all(lists.map(async (list) => (await docker(`${list} -q`)).split("\n").sort()));
  // Each is unused, so a prune would take it, and is named like one of Harbor's.
  const container = await docker(`create --name harbor-mine ${IMAGES.busybox} true`);
  for (const line of [`commit ${container}`, "volume create harbor-mine", "network create harbor-mine"])
    await docker(line);
  const kinds = ["ps -a", "network ls", "volume ls"];
  const [images, ...before] = await holdings("images", ...kinds);

  await endEachWay(p, FLAGS.docker, "RUN false");
  expect(await holdings(...kinds)).toEqual(before);

  const { exitCode, stderr } = await p.harbor(["cache", "clean", "-e", "docker"]);
  expect(exitCode, stderr).toBe(0);
  expect(await holdings("images", ...kinds)).toEqual([images, ...before]);
});
