import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";

const slots = z.int().positive();
const host = z.strictObject({ host: z.string().min(1), slots: slots.optional() });

/** `8/gpu1` is the host gpu1 with eight slots. */
const hostText = z.string().transform((text): z.input<typeof host> => {
  const [, count, name = text.trim()] = /^\s*(\d+)\/(.*?)\s*$/.exec(text) ?? [];
  return { host: name, slots: count === undefined ? undefined : Number(count) };
});

const options = z.strictObject({
  hosts: z
    .union([z.string().transform((list) => list.split(",")), z.array(z.union([z.string(), host]))], {
      error: "must name the hosts, as in --ek hosts=gpu1,8/me@gpu2:2222",
    })
    .pipe(z.array(z.union([hostText, host]).pipe(host)).min(1))
    .refine((hosts) => new Set(hosts.map(({ host }) => host)).size === hosts.length, "names a host twice")
    .describe("The hosts, each as `[slots/][user@]host[:port]`, with commas between. Names from the SSH config work."),
  slots: slots.default(4).describe("How many sandboxes a host runs at once, unless it has a number of its own."),
  sandbox: z.enum(["docker", "native"]).default("docker").describe("The environment that runs on each host."),
  sandbox_options: z
    .record(z.string(), z.unknown())
    .default({})
    .describe("That environment's own options. Paths in them are the host's."),
  ssh_config: z.string().min(1).optional().describe("A file to read in place of ~/.ssh/config."),
  remote_dir: z
    .string()
    .min(1)
    .default(".harbor/cache")
    .describe("Where each host keeps what it is sent, starting from its home folder."),
  node: z.string().min(1).default("node").describe("The hosts' own Node. Where it is missing or old, one is sent."),
  silence_sec: z.number().min(1).default(60).describe("After this long with nothing heard, a connection is lost."),
  outage_sec: z.number().min(0).default(600).describe("How long to wait while no host answers, before the job stops."),
});

export const ssh = defineEnvironment({
  options,
  async create(chosen, context) {
    const [{ openPool, workerStarter }, { resolveTarget, sshShell }, { default: program }] = await Promise.all([
      import("@harbor/plugin-sdk/remote"),
      import("@harbor/plugin-sdk/ssh"),
      import("standalone:./worker.ts"),
    ]);
    const startWorker = workerStarter(
      {
        program,
        inner: { name: chosen.sandbox, options: chosen.sandbox_options },
        cacheDir: chosen.remote_dir.replace(/^~\//, ""),
        nodes: [chosen.node],
        silenceMs: 1000 * chosen.silence_sec,
      },
      context,
    );
    const hosts = [];
    for (const { host: name, slots = chosen.slots } of chosen.hosts) {
      const target = await resolveTarget(name, context, chosen.ssh_config);
      const connect = async (signal: AbortSignal) => startWorker(await sshShell(target, context, signal), { signal });
      hosts.push({ name, slots, connect });
    }
    return openPool({ hosts, outageMs: 1000 * chosen.outage_sec, log: context.log });
  },
});

export default definePlugin({ environments: { ssh } });
