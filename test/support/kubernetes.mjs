// The cluster of test/engine/kubernetes, with namespaces in which Harbor has only the rights that it ships.
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

const { HARBOR_TEST_TOOLS, HARBOR_TEST_IMAGE_DIR, PATH } = process.env;
const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const KEEPER_IMAGE = "harbor-test/node:1";
/** Within the cluster's network, which has nothing else but its pods. */
export const NODE_ADDRESS = "10.214.0.1";
export const canRunCluster =
  process.getuid() === 0 &&
  Boolean(HARBOR_TEST_IMAGE_DIR) &&
  [`${HARBOR_TEST_TOOLS}/kubelet`, "/usr/lib/cni/ptp"].every(existsSync);

/** Starts forward.mjs in a network namespace. */
export async function forward(netns, from, to) {
  const child = execa("nsenter", [
    `--net=${netns}`,
    process.execPath,
    fromRoot("test/support/forward.mjs"),
    `${from}`,
    `${to}`,
  ]);
  const [line] = await Promise.race([once(child.stdout, "data"), child]);
  return { port: Number(line), close: () => child.stdin.end() };
}

export function testCluster() {
  const dir = mkdtempSync(join(tmpdir(), "harbor-cluster-"));
  const [netns, socket] = [join(dir, "net"), join(dir, "api.sock")];
  const fronts = [];
  let cluster;
  let forwarder;

  const inside = (argv, options) => execa("nsenter", [`--net=${netns}`, ...argv], options);

  /** As the administrator. An object is given as its input. */
  async function kubectl(args, input) {
    const argv = [`${HARBOR_TEST_TOOLS}/kubectl`, `--kubeconfig=${dir}/admin.yaml`, ...args];
    return (await inside(argv, { env: { HOME: dir }, input: input && JSON.stringify(input) })).stdout;
  }

  /** The API server on this machine's loopback, with connections that can be counted, cut and refused. */
  async function front() {
    const open = new Set();
    const state = { connections: 0, isDown: false, cut: () => [...open].map((near) => near.destroy()).length };
    const server = createServer({ noDelay: true }, (near) => {
      if (state.isDown) return near.destroy();
      const far = connect(socket);
      state.connections++;
      open.add(near);
      near.pipe(far).pipe(near);
      near.on("error", () => {}).on("close", () => [far.destroy(), open.delete(near)]);
      far.on("error", () => near.destroy());
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    fronts.push(() => [server.close(), state.cut()]);
    return Object.assign(state, { url: `https://127.0.0.1:${server.address().port}` });
  }

  const kubeconfigOf = (name) => join(dir, `${name}.json`);
  const optionsOf = (name) => ({ kubeconfig: kubeconfigOf(name), keeper_image: KEEPER_IMAGE });

  /** `isInside` is for a runner in the cluster's own network. */
  async function namespace(name, { isInside = false } = {}) {
    const here = (args, input) => kubectl([`--namespace=${name}`, ...args], input);
    await kubectl(["create", "namespace", name]);
    await here(["create", "-f", fromRoot("examples/kubernetes/rbac.yaml")]);
    const [token, api] = await Promise.all([here(["create", "token", "harbor-runner"]), front()]);
    const server = isInside ? `https://${NODE_ADDRESS}` : api.url;
    const config = {
      clusters: [{ name, cluster: { server, "certificate-authority": "api.crt" } }],
      users: [{ name, user: { token } }],
      contexts: [{ name, context: { cluster: name, user: name, namespace: name } }],
      "current-context": name,
    };
    writeFileSync(kubeconfigOf(name), JSON.stringify(config));
    return {
      api,
      kubectl: here,
      options: optionsOf(name),
      flags: ["-e", "kubernetes", ...Object.entries(optionsOf(name)).flatMap((pair) => ["--ek", pair.join("=")])],
      create: (object) => here(["create", "-f", "-"], object),
      pods: async (...args) => JSON.parse(await here(["get", "pods", "-o", "json", ...args])).items,
    };
  }

  return {
    dir,
    netns,
    inside,
    kubectl,
    namespace,
    optionsOf,
    async start() {
      const env = { HARBOR_TEST_TOOLS, HARBOR_TEST_IMAGE_DIR, PATH };
      cluster = execa(fromRoot("test/engine/kubernetes"), [dir], { env, extendEnv: false });
      await Promise.race([once(cluster.stdout, "data"), cluster]);
      forwarder = await forward(netns, socket, 443);
    },
    async stop() {
      for (const close of fronts) close();
      forwarder?.close();
      cluster?.stdin.end();
      await cluster?.catch(() => {});
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
