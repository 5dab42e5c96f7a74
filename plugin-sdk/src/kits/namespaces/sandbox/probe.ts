// What a supervisor can do on this host. Only a try can tell.
import { text } from "node:stream/consumers";
import { quote } from "../../../index.ts";
import { findProgram, launch, statusOf } from "../host/programs.ts";
import type { UserNamespace } from "../host/user-namespace.ts";
import { raiseLoopbackIn } from "./network.ts";

export interface Probed {
  /** In a container it mostly has none, even where /sys is mounted writable. */
  hasOwnSysfs: boolean;
  /**
   * The paths of the programs that run once the image is mounted over `/`. A link that climbs to `/` by `..` then leads into
   * the image, so a program that needs one is left out: it would be the sandbox's own, run outside the sandbox.
   */
  afterMounts: { unshare?: string; rm?: string };
}

const NEXT = "next try";

/** Rejects if the try itself could not be made, which says nothing of the programs. */
export async function probe({ enter }: UserNamespace): Promise<Probed> {
  const programs = ["unshare", "rm"].map((name) => [name, findProgram(name) ?? name] as const);
  // To run is not enough: glibc's loader looks elsewhere for a library that the empty root lacks, but an image may have it.
  const tries = programs.map(
    ([, path]) => `echo ${NEXT}; LD_DEBUG=libs ${quote(path)} --help 2>&1 >/dev/null && echo ran`,
  );
  const script = [
    `mount --no-mtab -t sysfs -o nosuid,nodev,noexec sysfs /sys && ${raiseLoopbackIn("/sys")} && echo sysfs`,
    ...tries,
    "mount --no-mtab -t tmpfs empty / || exit",
    ...tries,
  ];
  const argv = [...enter, "unshare", "--mount", "--net", "sh", "-c", script.join("\n")];
  const child = launch(argv, { stdio: ["ignore", "pipe", "pipe"] });
  const read = (stream: unknown) => text(stream as NodeJS.ReadableStream);
  const [output, errors] = await Promise.all([read(child.stdout), read(child.stderr), statusOf(child)]);
  // The loader starts each line with a process id.
  const [sysfs, ...before] = output.replace(/^ *\d+:/gm, "").split(`${NEXT}\n`);
  const after = before.splice(programs.length);
  if (after.length === 0) throw new Error(errors.trim());
  const isUnchanged = (index: number) => after[index]?.endsWith("ran\n") && after[index] === before[index];
  return {
    hasOwnSysfs: sysfs === "sysfs\n",
    afterMounts: Object.fromEntries(programs.filter((_, index) => isUnchanged(index))),
  };
}
