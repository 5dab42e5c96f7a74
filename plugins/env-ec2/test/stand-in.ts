// EC2's Query API. An instance is a real sshd on a loopback address of its own, set up from its user data.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";
import { engineSocket } from "../../../test/support/hosted/engine-socket.ts";
import { pathWithTools } from "../../../test/support/needs.ts";

const PAGE_SIZE = 2;
const KINDS = {
  RunInstances: "create",
  DescribeInstances: "list",
  TerminateInstances: "destroy",
  DescribeImages: "ami",
};
let hosts = 0;

const xmlOf = (value) => {
  if (Array.isArray(value)) return value.map((item) => `<item>${xmlOf(item)}</item>`).join("");
  if (typeof value !== "object") return `${value ?? ""}`;
  return Object.entries(value)
    .map(([name, inner]) => `<${name}>${xmlOf(inner)}</${name}>`)
    .join("");
};

/** Of the user data it applies the keys. Docker is the test engine, and `/run` is the instance's own. */
async function boot(address, { ssh_keys, ssh_authorized_keys }, engineDir) {
  const dir = mkdtempSync(join(tmpdir(), "harbor-instance-"));
  mkdirSync(join(dir, "run/sshd"), { recursive: true });
  const settings = [
    ...[`ListenAddress ${address}:22`, `HostKey ${dir}/host`, `AuthorizedKeysFile ${dir}/authorized_keys`],
    ...["PidFile none", "StrictModes no", "UsePAM no", "PasswordAuthentication no", "PermitUserRC no"],
    `SetEnv HOME=${dir} DOCKER_HOST=unix://${engineDir}/docker.sock PATH=${pathWithTools}:/usr/sbin`,
  ];
  const files = {
    host: ssh_keys.ed25519_private,
    authorized_keys: ssh_authorized_keys.join("\n"),
    config: settings.join("\n"),
    "run/harbor-booted": "",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text, { mode: 0o600 });
  const script = `mount --bind ${dir}/run /run && exec /usr/sbin/sshd -D -f ${dir}/config`;
  const server = spawn("setpriv", ["--pdeathsig=TERM", "unshare", "--mount", "sh", "-c", script], { stdio: "ignore" });
  const exited = once(server, "exit");
  return {
    dir,
    async stop() {
      server.kill();
      await exited;
      rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export async function ec2StandIn(cloud) {
  const engine = engineSocket();
  const stateOf = (box) => (box.endedBy ? "terminated" : box.looks < 2 ? "pending" : "running");
  const view = (box) => ({
    instanceId: box.id,
    instanceState: { name: stateOf(box) },
    ipAddress: box.address,
    tagSet: Object.entries(box.labels).map(([key, value]) => ({ key, value })),
  });

  const actions = {
    DescribeImages: () => ({
      imagesSet: ["2024", "2026", "2025"].map((year) => ({
        imageId: `ami-${year}`,
        creationDate: year,
        architecture: "x86_64",
        rootDeviceName: "/dev/sda1",
      })),
    }),
    RunInstances(request) {
      const repeated = [...cloud.boxes.values()].find((box) => box.request.ClientToken === request.ClientToken);
      if (repeated) return { instancesSet: [view(repeated)] };
      if (cloud.isFull()) throw new Refusal(400, "VcpuLimitExceeded");
      const config = JSON.parse(atob(request.UserData).replace("#cloud-config\n", ""));
      const keys = Object.keys(request).filter((name) => /^TagSpecification\.1\.Tag\.\d+\.Key$/.test(name));
      const address = `127.1.${++hosts >> 7}.${(hosts & 127) + 1}`;
      const box = {
        id: `i-${randomBytes(8).toString("hex")}`,
        labels: Object.fromEntries(keys.map((name) => [request[name], request[name.replace(/Key$/, "Value")]])),
        looks: -1,
        host: engine.folder().then((dir) => boot(address, api.cloudInit(config), dir)),
        async end() {
          box.endedBy = "api";
          box.stopped ??= box.host.then(({ stop }) => stop());
          await box.stopped;
        },
      };
      cloud.boxes.set(box.id, Object.assign(box, { request, address }));
      return { instancesSet: [view(box)] };
    },
    DescribeInstances({ "InstanceId.1": id, "Filter.1.Name": tag, "Filter.1.Value.1": value, NextToken = 0 }) {
      // A new instance is unknown at first.
      if (id && !(cloud.boxes.has(id) && ++cloud.boxes.get(id).looks > 0))
        throw new Refusal(400, "InvalidInstanceID.NotFound");
      const all = [...cloud.boxes.values()].filter((box) => (id ? box.id === id : box.labels[tag.slice(4)] === value));
      const end = Number(NextToken) + PAGE_SIZE;
      const instancesSet = all
        .slice(NextToken, end)
        .filter((box) => id || !box.endedBy)
        .map(view);
      return { reservationSet: [{ instancesSet }], ...(end < all.length && { nextToken: end }) };
    },
    TerminateInstances: async ({ "InstanceId.1": id }) => (await cloud.boxes.get(id).end()) ?? {},
  };

  // All actions share one path, so a front server sorts them for the one that can be told to fail.
  const routes = Object.entries(actions).map(([name, act]) => [
    `POST /${name} ${KINDS[name]}`,
    ({ json }) => act(json),
  ]);
  const api = await serveApi(Object.fromEntries(routes), {
    authorize({ headers }) {
      if (!headers.authorization.includes(`Credential=${DUMMY_KEY}/`)) throw new Refusal(401, "AuthFailure");
    },
  });
  async function sort({ body, headers: { authorization } }) {
    const request = Object.fromEntries(new URLSearchParams(`${body}`));
    const headers = { authorization, "content-type": "application/json" };
    const reply = await fetch(`${api.url}/${request.Action}`, {
      method: "POST",
      headers,
      body: JSON.stringify(request),
    });
    const value = await reply.json();
    const error = { Response: { Errors: { Error: { Code: value.message, Message: value.message } } } };
    return new Response(xmlOf(reply.ok ? { [`${request.Action}Response`]: value } : error), { status: reply.status });
  }
  const front = await serveApi({ "POST /": sort }, { authorize() {} });
  const closeApi = api.close;

  return Object.assign(api, {
    close: () => void [closeApi(), front.close(), engine.close()],
    env: {
      AWS_ACCESS_KEY_ID: DUMMY_KEY,
      AWS_SECRET_ACCESS_KEY: "dummy-secret",
      AWS_REGION: "us-east-1",
      AWS_ENDPOINT_URL_EC2: front.url,
      AWS_EC2_METADATA_DISABLED: "true",
    },
    options: { ssh_user: "root" },
    usesTestEngine: true,
    /** Replace it for an image that does not do as it is told. */
    cloudInit: (config) => config,
  });
}
