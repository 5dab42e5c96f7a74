import { describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn } from "../../../test/support/hosted/suite.ts";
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

describe.concurrent.skipIf(!canStandIn)("a Modal sandbox", () => {
  const open = (changes) => openStandIn(modal, modalStandIn, changes);
  const from = `FROM ${IMAGES.busybox}`;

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
    using task = folderOf({ Dockerfile: `${from}\nENV GREETING=hello\nWORKDIR /srv/app` });
    const changes = { image: task.image, workdir: undefined };
    await Promise.all([1, 2].map(() => vendor.prepare(vendor.specOf(changes))));
    await using sandbox = await vendor.start(changes);
    expect([(await sandbox.sh("echo $GREETING $PWD")).stdout, vendor.cloud.builds]).toEqual(["hello /srv/app\n", 1]);

    using broken = folderOf({ Dockerfile: `${from}\nRUN exit 9` });
    const failure = { name: "SandboxBuildFailedError", message: expect.stringContaining("non-zero code: 9") };
    await expect(vendor.prepare(vendor.specOf({ image: broken.image }))).rejects.toMatchObject(failure);
  });

  test.skipIf(!dockerHost)("is a VM with Docker in it where the Dockerfile copies files", async () => {
    await using vendor = await open();
    using task = folderOf({ Dockerfile: `${from}\nCOPY note /note`, note: "copied\n" });
    await using sandbox = await vendor.start({ image: task.image });
    expect((await sandbox.sh("cat /note")).stdout).toBe("copied\n");
    expect(vendor.cloud.live()[0].definition.runtime).toBe("vm");
  });
});

await describeHosted("modal", modal, modalStandIn, { builds: false });
testSameJob("modal", modalStandIn);
