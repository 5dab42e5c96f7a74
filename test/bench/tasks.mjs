// How all that reads a dataset grows with its tasks.
import { execa } from "execa";
import { growth, ON_HOST, taskFiles } from "../support/bench.mjs";
import { startViewer } from "../support/viewer.mjs";

/** Every task gets a new version number, so none can be passed over for its digest. A tenth change in each of two ways. */
const laterVersion = (n) => ({
  version: "1.0.1",
  ...(n % 10 === 0 && { "instruction.md": "Write it quickly.\n" }),
  ...(n % 10 === 1 && { "tests/test.sh": "#!/bin/sh\necho 0 >/logs/verifier/reward.txt\n" }),
});

const planned = ({ n_tasks }) => n_tasks;

async function inFolders(scratch, count) {
  const { write, harbor, command, library, timed } = scratch;
  for (let n = 0; n < count; n++)
    write({ ...taskFiles("tasks", `t${n}`), ...taskFiles("later", `t${n}`, laterVersion(n)) });
  const listed = ({ tasks }) => tasks.length;

  await command("planning, which lists and hashes", ["run", "-p", "tasks", ...ON_HOST, "--dry-run"], planned);
  await library("findTasks", async (harbor) => (await harbor.findTasks({ datasets: [{ path: "later" }] })).length);
  await command("lint", ["lint", "tasks"], planned);
  const majors = ({ tasks }) => tasks.filter(({ needs }) => needs === "major").length;
  await command("diff of two versions", ["diff", "tasks", "later"], (diff) => 10 * majors(diff), {
    mostSeconds: 10,
  });
  await command("version", ["version", "tasks", "later"], ({ bumps }) => 5 * bumps.length);

  await command("dataset init", ["dataset", "init", "bench/all", "-o", "later"], listed);
  await harbor(["dataset", "init", "bench/other", "-o", "other"]);
  await command("dataset add", ["add", "tasks", "--to", "other"], ({ added }) => added.length);
  await command("sync", ["sync", "later"], listed);
  await command("leaderboard create", ["leaderboard", "create", "board.json", "later"], (b) => planned(b.dataset));

  const viewer = await startViewer(scratch, ["later"]);
  await timed("the viewer's list", async () => listed(await viewer.settled("tasks"))).finally(viewer.stop);
}

async function inGit({ dir, write, command }, count) {
  for (let n = 0; n < count; n++) write(taskFiles("repo/tasks", `t${n}`));
  const git = execa({ cwd: `${dir}/repo`, env: { GIT_CONFIG_GLOBAL: "/dev/null" } });
  await git`git init -q`;
  await git`git config uploadpack.allowFilter true`;
  await git`git -c core.bigFileThreshold=1 add .`;
  await git`git -c user.name=bench -c user.email=bench@localhost -c gc.auto=0 commit -qm tasks`;
  const fromGit = ["run", "--repo", "./repo", ...ON_HOST, "--dry-run"];
  await command("planning from git", fromGit, planned);
  await command("planning from git, once cached", fromGit, planned);
}

export default async () => [...(await growth(10_000, "tasks", inFolders)), ...(await growth(2000, "tasks", inGit))];
