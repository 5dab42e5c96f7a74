// A real Slurm cluster of one node, with a munge of its own, in a private network.
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { privateNetwork } from "./daemons.ts";
import { hasNamespaces, pathWithTools } from "./needs.ts";
import { until } from "./project.ts";

export const hasSlurm =
  process.getuid() === 0 &&
  hasNamespaces &&
  ["slurmctld", "slurmd", "munged"].every((name) => existsSync(`/usr/sbin/${name}`));

/** Declared, so that checks which hold two sandboxes can run side by side. */
export const CPUS = 12;

const settings = (dir) => `
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=${dir}/munge.sock
StateSaveLocation=${dir}/state
SlurmdSpoolDir=${dir}/spool
SlurmctldPidFile=${dir}/slurmctld.pid
SlurmdPidFile=${dir}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
PropagateResourceLimits=NONE
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1000
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
JobAcctGatherParams=OverMemoryKill
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
GresTypes=gpu
NodeName=localhost CPUs=${CPUS} RealMemory=16000 Gres=gpu:1
PartitionName=main Nodes=localhost Default=YES PriorityTier=1
PartitionName=urgent Nodes=localhost PriorityTier=2
`;

export async function slurmCluster() {
  // With loopback alone, Slurm's name lookups find no address.
  const network = await privateNetwork(
    "ip link add own type bridge && ip address add 192.0.2.1/32 dev own && ip link set own up",
  );
  const dir = mkdtempSync(join(tmpdir(), "harbor-slurm-"));
  chmodSync(dir, 0o755);
  for (const folder of ["state", "spool", "bin"]) mkdirSync(join(dir, folder));
  writeFileSync(join(dir, "munge.key"), randomBytes(128), { mode: 0o600 });
  writeFileSync(join(dir, "slurm.conf"), settings(dir));
  // Slurm counts the GPU and hands it out. There is none behind it.
  writeFileSync(join(dir, "gres.conf"), "Name=gpu File=/dev/null\n");
  for (const name of ["srun", "squeue", "scancel", "sbatch", "sinfo", "scontrol"])
    writeFileSync(join(dir, "bin", name), `#!/bin/sh\nexec ${network.enter.join(" ")} /usr/bin/${name} "$@"\n`, {
      mode: 0o755,
    });

  const env = { SLURM_CONF: join(dir, "slurm.conf"), PATH: `${dir}/bin:${pathWithTools}:/usr/sbin` };
  const files = ["key", "pid", "seed"].map((kind) => `--${kind}-file=${dir}/munge.${kind}`);
  await network.daemon(
    ["munged", "--foreground", "--force", `--socket=${dir}/munge.sock`, ...files],
    /Created \d+ work thread/,
  );
  await network.daemon(["slurmctld", "-D"], /Running as primary/, env);
  await network.daemon(["slurmd", "-D", "-N", "localhost"], /slurmd started/, env);
  const run = async (program, ...args) => (await execa(program, args, { env, extendEnv: false })).stdout;
  const queue = async (format = "%i", ...args) =>
    (await run("squeue", "-h", "-o", format, ...args)).split("\n").filter(Boolean);
  await until(async () => (await run("sinfo", "-h", "-p", "main", "-o", "%T")) === "idle");

  return {
    /** With this, Slurm's programs reach the cluster from outside its network. */
    env,
    run,
    queue,
    /** Holds CPUs until it is disposed of. */
    async occupy(cpus, ...flags) {
      const id = await run("sbatch", "--parsable", "-o", "/dev/null", "-c", `${cpus}`, ...flags, "--wrap", "sleep 600");
      await until(async () => (await queue("%T", "-j", id))[0] === "RUNNING");
      return { id, [Symbol.asyncDispose]: () => run("scancel", "--quiet", id) };
    },
    async [Symbol.asyncDispose]() {
      await run("scancel", "--partition=main");
      await run("scancel", "--partition=urgent");
      await until(async () => (await queue()).length === 0);
      await network[Symbol.asyncDispose]();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
