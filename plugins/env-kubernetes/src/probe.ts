import { posix } from "node:path";
import { parseReference } from "@harbor/plugin-sdk/images";
import type { Cluster } from "./cluster/cluster.ts";
import type { Placing, Pod, Pods } from "./cluster/pods.ts";
import { ask } from "./cluster/requests.ts";
import { CONTAINERS } from "./keeper/program.ts";
import { probePod } from "./manifest.ts";
import { containerOf, disruptionOf, startFailure, throwIfStuck } from "./status.ts";

const MAX_OUTPUT_BYTES = 4 << 20;

/** Where packs look for a C library. Listing these at once saves a pod for each question. */
const LISTED = /^(\/usr)?\/lib(64|\/\w+-linux-gnu)?\/(ld-|libc[.\-_]|libstdc\+\+\.so)[^/]*$/;
const DESCRIBE = `
while read -r key id _; do case $key in Uid:) uid=$id ;; Gid:) gid=$id ;; esac; done </proc/self/status
echo "$uid:$gid"; pwd
for dir in /lib /lib64 /lib/*-linux-gnu /usr/lib /usr/lib64 /usr/lib/*-linux-gnu; do
  for path in $dir/ld-* $dir/libc[._-]* $dir/libstdc++.so*; do [ ! -e "$path" ] || echo "$path"; done
done`;

function hasFinished(pod: Pod) {
  const disruption = disruptionOf(pod);
  if (disruption) throw startFailure(disruption, true);
  throwIfStuck(pod);
  const container = containerOf(pod.latest, CONTAINERS.main);
  return container?.state?.terminated && container;
}

export type Probed = Awaited<ReturnType<typeof probeImage>>;

/** Learns what an image holds by running it once, which also tries that the cluster can pull it. */
export async function probeImage(cluster: Cluster, pods: Pods, name: string, how: Placing & { pullsAfresh: boolean }) {
  const { core, namespace, settings } = cluster;

  async function run(image: string, script: readonly string[], { pullsAfresh, ...placing }: typeof how) {
    const pod = await pods.place(probePod(settings, image, ["/bin/sh", "-c", ...script], pullsAfresh), placing);
    try {
      const { state, imageID } = await pod.until(hasFinished, placing.signal);
      if (state?.terminated?.exitCode !== 0)
        throw startFailure(`The image ${name} cannot run /bin/sh. ${state?.terminated?.message ?? ""}`.trim(), false);
      const read = () => core.readNamespacedPodLog({ namespace, name: pod.name, limitBytes: MAX_OUTPUT_BYTES });
      return { imageID, lines: (await ask(read, placing.signal)).split("\n") };
    } finally {
      await pods.remove(pod).catch(() => {});
    }
  }

  const { imageID, lines } = await run(name, [DESCRIBE], how);
  const [user = "", workdir = "", ...libraries] = lines;
  if (!/^\d+:\d+$/.test(user) || !posix.isAbsolute(workdir))
    throw startFailure(`The image ${name} did not describe itself. It printed: ${user.slice(0, 200)}`, true);
  const [asked, pulled] = [name, imageID.replace(/^[\w-]+:\/\//, "")].map(parseReference);
  const isPulled = pulled?.digest && pulled.repository === asked?.repository;
  const reference = isPulled && !asked?.digest ? `${name.replace(/:[\w.-]+$/, "")}@${pulled.digest}` : name;

  return {
    reference,
    digest: asked?.digest ?? /\w+:[\da-f]+$/.exec(imageID)?.[0] ?? imageID,
    user: user === "0:0" ? "0" : user,
    workdir,
    async hasFile(path: string, signal: AbortSignal) {
      if (LISTED.test(path)) return libraries.includes(path);
      const placing = { pullsAfresh: false, whileQueued: <T>(wait: () => Promise<T>) => wait(), signal };
      return (await run(reference, ['[ -e "$0" ] && echo yes || echo no', path], placing)).lines[0] === "yes";
    },
  };
}
