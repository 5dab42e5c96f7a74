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

export async function probe({ enter }: UserNamespace): Promise<Probed> {
  const programs = ["unshare", "rm"].map((name) => [name, findProgram(name) ?? name] as const);
  const script = [
    `mount --no-mtab -t sysfs -o nosuid,nodev,noexec sysfs /sys && ${raiseLoopbackIn("/sys")} && echo sysfs`,
    "mount --no-mtab -t tmpfs empty / || exit",
    ...programs.map(([name, path]) => `${quote(path)} --help >/dev/null && echo ${name}`),
  ];
  const argv = [...enter, "unshare", "--mount", "--net", "sh", "-c", script.join("\n")];
  const child = launch(argv, { stdio: ["ignore", "pipe", "ignore"] });
  const [output] = await Promise.all([text(child.stdout as NodeJS.ReadableStream), statusOf(child)]);
  const passed = output.split("\n");
  return {
    hasOwnSysfs: passed.includes("sysfs"),
    afterMounts: Object.fromEntries(programs.filter(([name]) => passed.includes(name))),
  };
}
