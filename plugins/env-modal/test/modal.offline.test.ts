import { describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn, requestedBox } from "../../../test/support/hosted/suite.ts";
import { dockerHost, IMAGES } from "../../../test/support/needs.ts";
import { folderOf } from "../../env-native/test/support.ts";
import { cannotBuild } from "../src/images.ts";
import { modal } from "../src/index.ts";
import { modalStandIn } from "./stand-in.ts";

test.for([
  ["# note\n\nFROM --platform=linux/amd64 a AS b\nCOPY --from=c /d /d\nUSER root", undefined],
  ["FROM a\nFROM b", "one plain image"],
  ["ARG A=a\nFROM $A", "one plain image"],
  ["FROM a\ncopy b c", "copies files"],
  ["FROM a\nUSER app", "has a USER"],
])("Modal builds only what it would build as Docker does: %j", ([dockerfile, reason]) => {
  expect(cannotBuild(dockerfile)).toEqual(reason && expect.stringContaining(reason));
});

describe.skipIf(!canStandIn).concurrent("a Modal sandbox", () => {
  const open = (changes) => openStandIn(modal, modalStandIn, changes);

  test("is given its lifetime, its size, its secrets and each policy", async () => {
    await using vendor = await open({ options: { secrets: ["vault"], labels: { team: "a" } } });
    const later = { mode: "allowlist", allowedHosts: ["*.example.com", "192.0.2.7"] };
    await using sandbox = await vendor.start({
      resources: { cpus: { amount: 2, enforcement: "guarantee" }, memoryMb: { amount: 512, enforcement: "limit" } },
      network: { mode: "public", allowedHosts: [], declared: true, later: [later] },
    });
    const [{ definition, labels }] = vendor.cloud.live();
    expect(labels).toMatchObject({ team: "a" });
    expect(definition).toMatchObject({
      timeoutSecs: 86_400,
      idleTimeoutSecs: 900,
      secretIds: ["st-vault"],
      resources: { milliCpu: 2000, milliCpuMax: 2000, memoryMb: 128, memoryMbMax: 512 },
      networkAccess: { allowedDomains: ["*"], allowedCidrs: ["0.0.0.0/0"] },
    });
    await sandbox.setNetwork(later, vendor.signal);
    expect(definition.networkAccess).toMatchObject({
      allowedDomains: ["*.example.com"],
      allowedCidrs: ["192.0.2.7/32"],
    });
  });

  test("comes from a Dockerfile that is built once, or says why it was not", async () => {
    await using vendor = await open();
    const from = `FROM ${vendor.fixture.image.reference}`;
    using task = folderOf({ Dockerfile: `${from}\nENV GREETING=hello\nWORKDIR /srv/app` });
    const changes = { image: task.image, workdir: undefined };
    await Promise.all([1, 2].map(() => vendor.prepare(vendor.specOf(changes))));
    await using sandbox = await vendor.start(changes);
    expect([(await sandbox.sh("echo $GREETING $PWD")).stdout, vendor.cloud.builds]).toEqual(["hello /srv/app\n", 1]);

    using broken = folderOf({ Dockerfile: `${from}\nRUN exit 9` });
    const failure = { name: "SandboxBuildFailedError", message: expect.stringContaining("non-zero code: 9") };
    await expect(vendor.prepare(vendor.specOf({ image: broken.image }))).rejects.toMatchObject(failure);
  });

  test("keeps the USER of a prebuilt image, and leaves a base image that has one to Docker", async () => {
    await using vendor = await open();
    vendor.registry.config = { User: "4321:99" };
    await using sandbox = await vendor.start();
    expect((await sandbox.sh("id -u; id -g")).stdout).toBe("4321\n99\n");
    expect((await sandbox.sh("id -u", { user: "root" })).stdout).toBe("0\n");

    using task = folderOf({ Dockerfile: `FROM --platform=linux/amd64 ${vendor.fixture.image.reference} AS a\nRUN id` });
    expect(await vendor.prepare(vendor.specOf({ image: task.image }))).toMatchObject({ onDocker: true });
    await expect(vendor.prepare(vendor.specOf({ image: task.image, gpus: 1 }))).rejects.toThrow("USER 4321:99");
  });

  test("is lost or has exited, by the reason that Modal gives", async () => {
    await using vendor = await open();
    for (const [reason, state] of Object.entries({
      api: "lost",
      vendor: "lost",
      eviction: "exited",
      within: "exited",
    })) {
      await using sandbox = await vendor.start();
      await vendor.cloud.live()[0].end(reason);
      expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state, outOfMemory: reason === "eviction" });
    }
  });

  test("does not start from an image whose USER cannot be read", async () => {
    await using vendor = await open();
    vendor.registry.status = 403;
    await expect(vendor.start()).rejects.toThrow("docker login");
    expect(vendor.cloud.boxes.size).toBe(0);
  });

  test.skipIf(!dockerHost)("is a VM with Docker where the Dockerfile copies files", async () => {
    await using vendor = await open();
    using task = folderOf({ Dockerfile: `FROM ${IMAGES.busybox}\nCOPY note /note`, note: "copied\n" });
    const { definition } = await requestedBox(vendor, vendor.specOf({ image: task.image }));
    expect(definition.runtime).toBe("vm");
  });
});

await describeHosted("modal", modal, modalStandIn, { builds: false });
testSameJob("modal", modalStandIn);
