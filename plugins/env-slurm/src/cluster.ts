// Slurm's client programs, other than the srun that holds a sandbox.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { codeOf, HarborError, type Leftover, type ProviderContext } from "@harbor/plugin-sdk";
import { ownerOf } from "./request.ts";

/** Slurm copies these to the node. The user's keys stay here, and so do the settings of a job that Harbor runs in. */
const PASSED_ON =
  /^(PATH|LD_LIBRARY_PATH|HOME|USER|LOGNAME|LANG|TMPDIR|SLURM_CONF(_SERVER)?|SLURM_(ACCOUNT|PARTITION|QOS)|DOCKER_(CONFIG|HOST)|(APPTAINER|SINGULARITY)_\w+|(HTTPS?|NO)_PROXY|(https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/;

export function clusterOf(context: ProviderContext) {
  const env = Object.fromEntries(Object.entries(context.env).filter(([name]) => PASSED_ON.test(name)));

  async function run(program: string, args: readonly string[], signal?: AbortSignal) {
    return promisify(execFile)(program, args, { env, signal, maxBuffer: 64 << 20 }).catch((cause) => {
      const [problem, hint] =
        codeOf(cause) === "ENOENT"
          ? [`There is no ${program} on PATH.`, "Run Harbor on a login node of the cluster, or load its Slurm module."]
          : [`${program} failed: ${cause.stderr?.trim()}`, "Check the cluster with `sinfo`, and the options given."];
      throw new HarborError("ENVIRONMENT_UNAVAILABLE", problem, { hint, cause });
    });
  }

  async function listed(kind: string, args: string[]): Promise<Leftover[]> {
    const { stdout } = await run("squeue", ["--me", "--noheader", "--format=%i %j", ...args]);
    return [...stdout.matchAll(/^(\S+) (\S+)$/gm)].flatMap(([, id = "", name = ""]) => {
      const owner = ownerOf(name);
      const remove = async () => void (await run("scancel", ["--quiet", id]));
      return owner ? { ...owner, description: `Slurm ${kind} ${id}`, remove } : [];
    });
  }

  async function leftovers(jobId: string | undefined) {
    const jobs = await listed("job", ["--states=PENDING,CONFIGURING,RUNNING,SUSPENDED"]);
    return jobId ? [...jobs, ...(await listed("step", ["--steps", `--jobs=${jobId}`]))] : jobs;
  }
  return { env, run, leftovers };
}
