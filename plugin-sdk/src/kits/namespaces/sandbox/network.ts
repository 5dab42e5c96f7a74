import { once } from "node:events";
import { accessSync, closeSync, constants, openSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { type NetworkPolicy, type StartRequest, untilAborted } from "../../../index.ts";
import { doorwayArguments, openGate } from "../../network/index.ts";
import { findProgram, launch, SYSTEM_PATH, statusOf, succeeds, success } from "../host/programs.ts";
import type { UserNamespace } from "../host/user-namespace.ts";

/** Where slirp4netns answers, on behalf of the host's resolver. The gate answers at any address. */
export const NAME_SERVER = "10.0.2.3";

/** Shell commands for a new network namespace. */
export interface NetworkCommands {
  raiseLoopback: string;
  /** Link-local addresses are where clouds serve the host's credentials. */
  barLinkLocal: string;
}

const WITH_IP = { raiseLoopback: "ip link set lo up", barLinkLocal: "ip route add unreachable 169.254.0.0/16" };
const ioctl = (request: string, packed: string) =>
  `perl -e 'socket(S, 2, 2, 0); $r = pack(${packed}); ioctl(S, ${request}, $r) or die "network: $!"'`;
export const WITH_PERL = {
  // SIOCSIFFLAGS with IFF_UP.
  raiseLoopback: ioctl("0x8914", '"a16 s x22", "lo", 1'),
  // SIOCADDRT with RTF_UP and RTF_REJECT.
  barLinkLocal: ioctl("0x890B", '"L! (S x2 N x8)3 S x126", 0, 2, 0xA9FE0000, 2, 0, 2, 0xFFFF0000, 0x201'),
};

/** Undefined if the host has no program that can. */
export const networkCommands = (): NetworkCommands | undefined =>
  findProgram("ip") ? WITH_IP : findProgram("perl") ? WITH_PERL : undefined;

/** With a sysfs that it may write to, a supervisor raises loopback with no program. */
export const raiseLoopbackIn = (sysfs: string) => `echo 1 >${sysfs}/class/net/lo/flags`;

export const canReachOut = () =>
  findProgram("slirp4netns") !== undefined &&
  succeeds(() => accessSync("/dev/net/tun", constants.R_OK | constants.W_OK));

/** A network namespace's way out. It ends with the runner. */
export interface Route extends AsyncDisposable {
  /** Resolves, with what happened, if something outside the sandbox ends it. */
  lost: Promise<string>;
  setPolicy?(policy: NetworkPolicy): void;
}

/** A route for every protocol, to all but the host's loopback. */
export async function openRoute(namespace: UserNamespace, netns: string, signal: AbortSignal): Promise<Route> {
  const options = ["--configure", "--mtu=65520", "--disable-host-loopback", "--enable-sandbox", "--enable-seccomp"];
  const slirp = ["slirp4netns", ...options, "--ready-fd=3", "--exit-fd=0", "--netns-type=path", netns, "tap0"];
  // /dev/net/tun may be for root alone. As root, its own sandbox would also unmount whatever the host shares, such as
  // named network namespaces and containers' file systems, unless it starts from private mounts.
  const argv = namespace.ids.kind === "shifted" ? ["unshare", "--mount", ...slirp] : [...namespace.enter, ...slirp];
  const child = launch(argv, { stdio: ["pipe", "ignore", "pipe", "pipe"] });
  const ended = success(child);
  const close = async () => {
    child.kill("SIGKILL");
    await ended.catch(() => {});
  };
  await untilAborted(Promise.race([once(child.stdio[3] as Readable, "data"), ended]), signal).catch(async (error) => {
    await close();
    throw error;
  });
  // A crash is not counted, since the sandbox's own packets might cause one.
  const lost = new Promise<string>((resolve) =>
    child.once("exit", (_, how) => {
      if (!child.killed && (how === "SIGKILL" || how === "SIGTERM"))
        resolve("Something on the host killed slirp4netns.");
    }),
  );
  return { lost, [Symbol.asyncDispose]: close };
}

/** A route for what a policy allows. */
export async function openGatedRoute(
  namespace: UserNamespace,
  netns: string,
  addonPath: string,
  request: Pick<StartRequest, "onRefusal" | "signal"> & { policy: NetworkPolicy },
): Promise<Route> {
  // By descriptor, since they may be where the sandbox's root cannot look.
  const files = [process.execPath, addonPath].map((path) => openSync(path, "r"));
  const child = launch(
    [...namespace.enter, `--net=${netns}`, "/proc/self/fd/3", ...doorwayArguments("/proc/self/fd/4")],
    {
      env: { PATH: SYSTEM_PATH, OPENSSL_CONF: "/dev/null" },
      stdio: ["pipe", "pipe", "pipe", ...files],
    },
  );
  files.forEach(closeSync);
  const [stdin, stdout, stderr] = child.stdio as unknown as [Writable, Readable, Readable];
  const exited = statusOf(child, "close");
  const gate = await openGate({ ...request, doorway: { stdin, stdout, stderr, exited } });
  return {
    ...gate,
    async [Symbol.asyncDispose]() {
      gate[Symbol.dispose]();
      child.kill("SIGKILL");
      await exited;
    },
  };
}
