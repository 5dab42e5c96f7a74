// A real Podman for tests and benchmarks. Its storage and settings are in a folder of its own, and it runs in network, mount and PID
// namespaces of its own with no route out, so that it touches nothing of the machine's and ends with its test.
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

const FILES = { debian: "harbor-test/base:bookworm", busybox: "harbor-test/busybox:1" };

/** Where a server that is started with `enter` is within a sandbox's reach. */
export const SERVER_ADDRESS = "192.0.2.1";

/** crun refuses hybrid cgroups, and the usual limits may be above what this machine lets even root have. */
const containersConf = (dir) => `[containers]
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
[network]
network_config_dir = "${dir}/networks"
`;

const PREPARE = `ip link set lo up; ip address add ${SERVER_ADDRESS}/32 dev lo
for folder in /run /var/lib /var/cache /dev/shm /dev/net; do mount -t tmpfs -o mode=755 own $folder; done
chmod 1777 /dev/shm; mknod -m 666 /dev/net/tun c 10 200; install -d -m 700 -o $(stat -c %u "$HOME") /run/user`;

/** `asUser(dir)` gives the words that run a command as an ordinary user, who owns `dir`. Without it Podman is root's. */
export async function startPodman({ images = ["busybox"], asUser = undefined, variables = {} } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "harbor-podman-test-"));
  const env = {
    PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
    ...variables,
    HOME: dir,
    XDG_RUNTIME_DIR: "/run/user",
    CONTAINERS_CONF: join(dir, "containers.conf"),
    CONTAINERS_STORAGE_CONF: join(dir, "storage.conf"),
    CONTAINERS_REGISTRIES_CONF: join(dir, "registries.conf"),
  };
  writeFileSync(env.CONTAINERS_CONF, containersConf(dir));
  writeFileSync(
    env.CONTAINERS_STORAGE_CONF,
    `[storage]\ndriver = "overlay"\ngraphroot = "${dir}/storage"\nrunroot = "/run/user/storage"\n`,
  );
  writeFileSync(env.CONTAINERS_REGISTRIES_CONF, '[[registry]]\nlocation = "127.0.0.1:5000"\ninsecure = true\n');
  mkdirSync(join(dir, "networks"));
  chmodSync(dir, 0o755);

  const socket = join(dir, "podman.sock");
  const imports = images.map(
    (name) => `podman import -q - docker.io/${FILES[name]} <&${name === "debian" ? 4 : 5} >/dev/null`,
  );
  const inputs = `exec 4<"$IMAGES/debian.tar" 5<"$IMAGES/busybox.tar"`;
  const serve = `${imports.join("\n")}
    podman system service --time=0 unix://${socket} &
    until [ -S ${socket} ]; do kill -0 $!; sleep 0.02; done; echo; (read -r _ || :)`;
  const user = asUser?.(dir) ?? [];
  const namespaces = ["--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];
  const holder = execa(
    "unshare",
    [...namespaces, "sh", "-ec", `${inputs}; ${PREPARE}; exec "$@"`, "sh", ...user, "sh", "-ec", serve],
    {
      env: { ...env, IMAGES: process.env.HARBOR_TEST_IMAGE_DIR },
      extendEnv: false,
      cwd: "/",
    },
  );
  await Promise.race([once(holder.stdout, "data"), holder]);
  const init = (await execa("cat", [`/proc/${holder.pid}/task/${holder.pid}/children`])).stdout.trim();
  const ids = asUser ? [`--setuid=${statSync(dir).uid}`, `--setgid=${statSync(dir).gid}`] : [];
  const enter = (cwd = "/") => ["nsenter", `--target=${init}`, "--net", "--mount", "--pid", ...ids, `--wdns=${cwd}`];

  const podman = async (...args) => {
    const [program, ...words] = enter();
    return (await execa(program, [...words, "podman", ...args], { env, extendEnv: false })).stdout;
  };
  return {
    host: `unix://${socket}`,
    /** With these, and after the words of `enter`, a program finds this Podman as its user's own. */
    env,
    enter,
    podman,
    async stop() {
      // Containers' cgroups are the one thing that the namespaces do not take along.
      await podman("rm", "--all", "--force", "--time=0").catch(() => {});
      holder.stdin.end();
      await holder;
      await execa("rm", ["-rf", dir]);
    },
  };
}
