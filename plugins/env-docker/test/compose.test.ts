import { randomInt } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { capture, currentRunner } from "@harbor/plugin-sdk";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dockerHost, hasCompose, IMAGES } from "../../../test/support/needs.ts";
import { composeTask, docker, folder, openWithCompose, PUBLIC, prepare, SERVER, unique } from "./support.ts";

const BOX = `image: ${IMAGES.busybox}`;
const runIn = async (access, script) => (await capture(access, { argv: ["sh", "-c", script] })).stdout;
const fixing = (subnet) => `networks: {default: {ipam: {config: [{subnet: ${subnet}}]}}}`;

async function startWith(harness, task, changes) {
  const spec = harness.specOf(task);
  const owner = { jobId: harness.jobId, runner: currentRunner() };
  const request = { spec, image: await harness.prepare(spec), packs: [], owner, signal: harness.signal };
  return (await harness.environment()).start({ ...request, ...changes });
}

describe.skipIf(!dockerHost || !hasCompose)("a Compose project", () => {
  test("merges the task's file, the run's and Harbor's in order, and starts once its sidecars are healthy", async () => {
    await using harness = openWithCompose({ OWN: "from-host", LENT: "lent" }, { compose_env: "LENT" });
    const overlay = folder({ "o.yaml": 'services: {main: {environment: {B: "$OWN", C: overlay}}}' });
    const task = composeTask(
      `services:
  main:
    user: "7"
    working_dir: /tmp
    network_mode: bridge
    environment: {A: "$LENT $C $CPUS $MEMORY $$ \${OWN:-hidden}", B: task}
    volumes: ["\${HOST_VERIFIER_LOGS_PATH}:\${ENV_VERIFIER_LOGS_PATH}", "./given:/given:ro"]
    depends_on: {web: {condition: service_healthy}}
  web:
    ${BOX}
    container_name: fixed
    ports: ["8080:80"]
    working_dir: /www
    command: sh -c "echo ready >index.html; echo note >/out/note; exec httpd -f"
    healthcheck: {test: wget -qO- 127.0.0.1, interval: 100ms, retries: 600}
    volumes: ["\${HOST_ARTIFACTS_PATH}:/out", "data:/data"]
volumes: {data: {name: shared-by-all}}`,
      { given: "given\n" },
      [join(overlay, "o.yaml")],
    );
    const limit = (amount) => ({ amount, enforcement: "limit" });
    const resources = { cpus: limit(1), memoryMb: limit(64) };
    const sandbox = await harness.start({ ...task, resources, workdir: undefined, env: { C: "run$" } });
    const { stdout } = await sandbox.sh(
      'echo "$A/$B/$C" $(id -u) $PWD; wget -qO- web; wget -qO- fixed; cat /given /logs/artifacts/note',
    );
    const sidecar = await runIn(sandbox.service("web"), "echo $(id -u) $PWD C=$C; ls /logs");
    const left = (await harness.leftovers()).map(({ description }) => description);
    const listed = await docker("ps", "--filter", `label=harbor.job=${harness.jobId}`, "--format", "{{.Ports}}");
    await sandbox[Symbol.asyncDispose]();

    expect(stdout).toBe("lent run$ 1 64M $ hidden/from-host/run$ 7 /tmp\nready\nready\ngiven\nnote\n");
    expect(sidecar).toBe("0 /www C=\n");
    expect(left.map((text) => text.split(" ")[0]).join()).toBe("container,container,network,volume,volume");
    expect(left.join()).not.toContain("shared-by-all");
    expect(listed).toBe("");
    expect(await harness.leftovers()).toEqual([]);
  });

  test.for(["Dockerfile", "Other"])(
    "builds a %s once, wherever it lies, and takes no image name of the user's",
    async (name) => {
      await using harness = openWithCompose();
      const mark = unique();
      const file = `services: {side: {image: "mine-${mark}", build: {context: side, dockerfile: ${name}, args: {A: one}}}, twin: {image: "mine-${mark}"}}`;
      const files = { [`side/${name}`]: `FROM ${IMAGES.busybox}\nARG A\nRUN echo ${mark} $A >/built` };
      const prepared = async (text) => {
        const spec = harness.specOf(composeTask(text, files));
        const image = await prepare(harness, spec.image, { spec });
        onTestFinished(() => docker("rmi", "-f", image.services.side));
        return image;
      };
      const copies = await Promise.all([prepared(file), prepared(file)]);
      expect(copies.filter(({ output }) => output.includes("RUN echo"))).toHaveLength(1);
      expect(copies[0].services).toEqual(copies[1].services);
      expect(await docker("run", "--rm", "--network=none", copies[0].services.side, "cat", "/built")).toBe(
        `${mark} one`,
      );
      expect(copies[0].services.twin).toBe(copies[0].services.side);
      expect((await prepared(file.replace("one", "two"))).services.side).not.toBe(copies[0].services.side);
      expect(await docker("images", "-q", `mine-${mark}`)).toBe("");
    },
  );

  test("says which service failed to build or start, and leaves nothing", async () => {
    await using harness = openWithCompose();
    const broken = composeTask("services: {side: {build: {context: side, dockerfile: Other}}}", {
      "side/Other": `FROM ${IMAGES.busybox}\nRUN echo no-such-thing; false`,
    });
    await expect(harness.start(broken)).rejects.toMatchObject({
      name: "SandboxBuildFailedError",
      message: expect.stringMatching(/service side did not build.*no-such-thing/s),
    });
    expect(await docker("ps", "-a", "--no-trunc")).not.toContain("no-such-thing");
    const sick = `services: {db: {${BOX}, command: sh -c "echo no password; sleep 999", volumes: [data:/d],
      healthcheck: {test: echo refused; false, interval: 100ms, retries: 1}}}\nvolumes: {data: {}}`;
    await expect(harness.start(composeTask(sick))).rejects.toThrow(/db is unhealthy \(refused\)\.\nno password/);
    expect(await harness.leftovers()).toEqual([]);
  });

  test("leaves nothing when it is cancelled while it waits", async () => {
    await using harness = openWithCompose();
    const file = `services: {db: {${BOX}, command: sleep 999, healthcheck: {test: "false", start_period: 1h}}}`;
    const spec = harness.specOf(composeTask(file));
    const cancel = new AbortController();
    const request = { spec, image: await harness.prepare(spec), packs: [], signal: cancel.signal };
    const starting = (await harness.environment()).start({ ...request, owner: { jobId: harness.jobId, runner: "" } });
    await vi.waitFor(async () => expect(await harness.leftovers()).toHaveLength(3), 60_000);
    cancel.abort(new Error("cancelled"));
    await expect(starting).rejects.toThrow("cancelled");
    expect(await harness.leftovers()).toEqual([]);
  });

  test("keeps its sidecars when main is stopped, and is lost only if one is ended from outside", async () => {
    await using harness = openWithCompose();
    const file = `services: {web: ${SERVER}, frail: {${BOX}, command: sh -c "mkfifo /f; cat /f; echo last >/words"}}`;
    await using sandbox = await harness.start(composeTask(file));
    const copy = await sandbox.snapshot(harness.signal);
    expect(await runIn(copy, "wget -qO- web")).toBe("served\n");
    await runIn(sandbox.service("frail"), "echo >/f").catch(() => {});
    await sandbox.stopMain(harness.signal);
    await expect(sandbox.sh("true")).rejects.toThrow();
    expect(await runIn(sandbox.service("web"), "wget -qO- web")).toBe("served\n");
    await vi.waitFor(
      async () => expect(await sandbox.service("frail").download("/words", async () => {})).toBe(true),
      30_000,
    );
    expect((await sandbox.diagnose(harness.signal)).state).toBe("running");

    const filters = [`harbor.job=${harness.jobId}`, "com.docker.compose.service=web"];
    await docker("kill", await docker("ps", "-q", ...filters.map((label) => `--filter=label=${label}`)));
    expect(await sandbox.diagnose(harness.signal)).toMatchObject({
      state: "lost",
      detail: expect.stringContaining("web"),
    });
  });

  test("cannot reach another trial's, and takes a small subnet", async () => {
    await using harness = openWithCompose();
    const task = { ...composeTask(`services: {web: ${SERVER}}`), network: PUBLIC };
    await using one = await harness.start(task);
    await using other = await harness.start(task);
    const [, address, prefix] = /inet (\S+)\/(\d+)/.exec(await runIn(one.service("web"), "ip -4 addr show eth0"));
    const fetch = `timeout 1 wget -qO- ${address}`;
    expect([(await one.sh(fetch)).stdout, (await other.sh(fetch)).stdout, prefix]).toEqual(["served\n", "", "28"]);
  });

  test.for(["its file fixes", "the pool has no more of"])(
    "waits its turn, off the clock, for a subnet that %s",
    async (why) => {
      const subnet = `10.214.${randomInt(256)}.0/28`;
      const isFixed = why === "its file fixes";
      await using harness = openWithCompose({}, isFixed ? {} : { subnet_pool: subnet });
      const task = composeTask(isFixed ? fixing(subnet) : "services: {main: {}}");
      const first = await harness.start(task);
      const whileQueued = vi.fn((wait) => wait());
      const waiting = startWith(harness, task, { whileQueued });
      await vi.waitFor(() => expect(whileQueued).toHaveBeenCalled(), 30_000).finally(first[Symbol.asyncDispose]);
      const second = await waiting;
      const routes = await runIn(second, "ip route");
      await second.stop({ keep: false, signal: harness.signal });
      expect(routes).toContain(subnet);
      expect(harness.context.warnings.join()).toContain(isFixed ? subnet : "subnet_pool");
    },
  );

  test.for(["is kept", "could not be stopped", "is the same trial's"])(
    "waits on the clock if the subnet's holder %s, and so may never go",
    async (why) => {
      await using harness = openWithCompose();
      const task = composeTask(fixing(`10.215.${randomInt(256)}.0/28`));
      const first = await harness.start(task);
      if (why === "is kept") await first.stop({ keep: true, signal: harness.signal });
      if (why === "could not be stopped")
        await expect(first.stop({ keep: false, signal: AbortSignal.abort() })).rejects.toThrow();
      const holdsAnother = why === "is the same trial's";
      // The warning comes just before the first wait.
      const limit = new AbortController();
      vi.spyOn(harness.context.log, "warn").mockImplementation(() => limit.abort());
      const whileQueued = vi.fn((wait) => wait());
      const changes = { whileQueued, holdsAnother, signal: limit.signal };
      await expect(startWith(harness, task, changes)).rejects.toThrow(/abort/i);
      if (holdsAnother) await first[Symbol.asyncDispose]();
      for (const leftover of await harness.leftovers()) await leftover.remove();
      expect(whileQueued).not.toHaveBeenCalled();
    },
  );
});

describe.skipIf(!dockerHost || !hasCompose)("a task's Compose file is refused", () => {
  const refusal = async (harness, task) => (await (await harness.environment()).refusals(harness.specOf(task))).join();

  test("for each field that would give it the host, by name, unless the user allows that", async () => {
    const outside = folder({ file: "x", Dockerfile: "" });
    const task = composeTask(`services:
  a: {${BOX}, privileged: true, pid: host, ipc: host, uts: host, cap_add: [SYS_ADMIN, SYS_PTRACE], devices: [/dev/null],
    security_opt: ["seccomp:unconfined"], volumes_from: ["container:x"], use_api_socket: true, secrets: [s], networks: [n]}
  b: {${BOX}, network_mode: host, volumes: ["${outside}:/a:ro", "./link:/b:ro", "./mine:/c", "vol:/d"]}
  c: {build: {context: ${outside}, network: host, tags: [python]}}
  d: {provider: {type: anything}}
networks: {n: {driver: macvlan, ipam: {config: [{subnet: 192.0.2.0/24}]}}}
volumes: {vol: {driver_opts: {type: none, o: bind, device: ${outside}}}}
secrets: {s: {file: ${outside}/file}}`);
    symlinkSync(outside, join(task.compose.projectDir, "link"));
    await using harness = openWithCompose();
    const text = await refusal(harness, { ...task, network: PUBLIC });
    const fields = `a.privileged a.pid a.ipc a.uts a.cap_add a.devices a.security_opt a.volumes_from a.use_api_socket
      b.network_mode c.build.context c.build.network c.build.tags d.provider n.driver n.ipam vol.driver_opts s.file`;
    for (const field of [...fields.split(/\s+/), `${outside} is outside`, "link is outside", "mine is writable"])
      expect(text).toContain(field);
    expect(text).not.toContain("SYS_PTRACE");

    await using trusting = openWithCompose({}, { compose_host_access: true });
    expect(await refusal(trusting, { ...task, network: PUBLIC })).toBe("");
    expect(await refusal(trusting, task)).toContain("policy cannot cover: services.b.network_mode; networks.n");
  });

  test.for([
    ["services: {main: {env_file: OUT/f}}", "main.env_file"],
    ["x-e: &e {env_file: [{path: ../../f}]}\nservices: {main: {<<: *e}}", "main.env_file"],
    ["services: {}\n---\nservices: {main: {label_file: $F}}", "main.label_file"],
    ["services: {main: {extends: {file: inner/c.yaml, service: x}}}", "x.env_file"],
    ["include: [inner/c.yaml]", "x.env_file"],
    ["include: [oci://registry.invalid/x]", "include"],
    ["services: {main: {!!binary ZW52X2ZpbGU=: OUT/f}}", "binary"],
    ["services: {main: {cap_add: [NET_ADMIN]}}", "NET_ADMIN"],
    ["services: {main: {environment: [KEY, A=$TOKEN, B=$UNSET]}}", "compose_env=TOKEN,KEY`"],
    ["services: {main: {secrets: [s]}}\nsecrets: {s: {environment: KEY}}", "compose_env=KEY`"],
    ["services: {main: {depends_on: [missing]}}", "missing"],
  ])("for %j", async ([file, expected]) => {
    await using harness = openWithCompose({ KEY: "k", TOKEN: "t" });
    const outside = folder({ f: "A=1" });
    const inner = { "inner/c.yaml": `services: {x: {${BOX}, env_file: ${outside}/f}}` };
    expect(await refusal(harness, composeTask(file.replace("OUT", outside), inner))).toContain(expected);
  });
});
