import { run } from "../host/programs.ts";
import type { Store } from "../host/store.ts";
import { stepsTo } from "./first-folders.ts";

const TAR = "tar --numeric-owner --xattrs --xattrs-include='user.*' --xattrs-include=security.capability";

/**
 * `tar` rather than `cp`, which could be led to the host's files by a folder that turns into a link while it reads. Status 1
 * means only that files changed meanwhile. The copy then stands still, so it can be checked for links where mounts will go.
 */
const SCRIPT = `from=$1 to=$2 except=$3; shift 3
{ ${TAR} --sparse --warning=none --anchored --exclude="$except" -C "$from" -cf - . || [ $? = 1 ] || : >"$to.failed"; } |
  ${TAR} --warning=none -C "$to" -xpf - && [ ! -e "$to.failed" ] || exit
for path; do [ ! -L "$to/root/$path" ] || { echo "/$path has become a link." >&2; exit 1; }; done`;

/** Copies the writable layer of a sandbox, which may be running, to one that is yet to be mounted. */
export function copyLayer(
  store: Store,
  from: string,
  to: string,
  { mountPoints, except }: { mountPoints: readonly string[]; except: string | undefined },
  signal: AbortSignal,
) {
  const onTheWay = mountPoints.flatMap(stepsTo);
  const argv = [
    "sh",
    "-c",
    SCRIPT,
    "sh",
    `${from}/upper`,
    `${to}/upper`,
    except ? `./root${except}` : "",
    ...new Set(onTheWay),
  ];
  // In a PID namespace of their own, so that an abort ends both halves of the pipeline.
  const together = ["unshare", "--pid", "--kill-child"];
  return run([...store.namespace.enter, ...together, ...argv], { cwd: store.dir, signal, killSignal: "SIGKILL" });
}
