import { existsSync } from "node:fs";
import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Refusal } from "../../../test/support/hosted/api.ts";
import { expectBuiltOnce } from "../../../test/support/hosted/built-once.ts";
import { canStandIn, standInCloud } from "../../../test/support/hosted/cloud.ts";
import { withGatePacks } from "../../../test/support/hosted/gate-packs.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { openStandIn, startRequest } from "../../../test/support/hosted/suite.ts";
import { dockerHost, exhaustive, hasCompose, IMAGES } from "../../../test/support/needs.ts";
import { hasSshd } from "../../../test/support/sshd.ts";
import { composeTask, SERVER } from "../../env-docker/test/support.ts";
import { folderOf } from "../../env-native/test/support.ts";
import { ec2 } from "../src/index.ts";
import { makeKeys } from "../src/keys.ts";
import { watchdog } from "../src/user-data.ts";
import { ec2Vendor } from "../src/vendor.ts";
import { ec2StandIn } from "./stand-in.ts";

vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
const open = (changes) => openStandIn(ec2, ec2StandIn, changes);
const shared = await open();
afterAll(() => shared[Symbol.asyncDispose]());
const fixture = await withGatePacks(shared.fixture);

describe.skipIf(!canStandIn || !hasSshd || !dockerHost).concurrent("on a stand-in,", () => {
  describeEnvironment("ec2", { ...fixture, ...(!exhaustive && { bulkBytes: 9 << 20 }) });

  describe.concurrent("an instance", () => {
    test("is launched once though replies are lost, ends by itself, and keeps its metadata from containers", async () => {
      await using vendor = await open({ options: { tags: { team: "a" }, security_group_ids: "sg-1,sg-2" } });
      vendor.api.fail("create", "lose reply", { times: 2 });
      const sandbox = await vendor.start({ resources: { storageMb: { amount: 40_960, enforcement: "request" } } });
      const [box, ...others] = vendor.cloud.boxes.values();
      expect(others).toEqual([]);
      expect(box.labels).toMatchObject({ team: "a", "harbor.job": vendor.jobId });
      expect(box.request).toMatchObject({
        ImageId: "ami-2026",
        InstanceInitiatedShutdownBehavior: "terminate",
        "MetadataOptions.HttpTokens": "required",
        "MetadataOptions.HttpPutResponseHopLimit": "1",
        "BlockDeviceMapping.1.Ebs.VolumeSize": "56",
        "NetworkInterface.1.SecurityGroupId.2": "sg-2",
      });
      expect(atob(box.request.UserData)).toContain(JSON.stringify(watchdog(900)));

      box.endedBy = "spot";
      expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state: "lost" });
      await sandbox[Symbol.asyncDispose]();
      expect(box.endedBy).toBe("api");
    });

    test("that offers another host key is never used, and is terminated", async () => {
      await using vendor = await open({ options: { ssh_ready_timeout_sec: 0.001 } });
      using folder = folderOf({});
      const { host } = await makeKeys(folder.dir, vendor.fixture.context);
      vendor.api.cloudInit = (config) => ({ ...config, ssh_keys: { ed25519_private: host.private } });
      // An attempt may also come before the server listens.
      await vi.waitFor(() => expect(vendor.start()).rejects.toThrow(/host key .* is not the one/), 100_000);
      expect(vendor.cloud.live()).toEqual([]);
    });

    test.skipIf(!hasCompose)("runs a Compose project", { concurrent: false }, async () => {
      await using vendor = await open();
      const task = composeTask(`services: {web: ${SERVER}, main: {depends_on: {web: {condition: service_healthy}}}}`);
      await using sandbox = await vendor.start(task);
      expect((await sandbox.sh("wget -qO- web")).stdout).toBe("served\n");
    });

    test("loads the image that an earlier one built", async () => {
      await using vendor = await open();
      using task = folderOf({ Dockerfile: `FROM ${IMAGES.busybox}\nRUN echo ec2 >/note` });
      expect(await expectBuiltOnce(vendor, task.image, "cat /note")).toBe("ec2\n");
    });

    test("whose start is cancelled is terminated, though EC2 does not know it at first", async () => {
      await using vendor = await open();
      const controller = new AbortController();
      const request = await startRequest(vendor, { signal: controller.signal });
      vendor.api.fail("destroy", new Refusal(400, "InvalidInstanceID.NotFound"));
      vendor.api.fail("create", (create) => {
        controller.abort(new Error("cancelled"));
        return create();
      });
      await expect((await vendor.environment()).start(request)).rejects.toThrow("cancelled");
      expect([vendor.cloud.boxes.size, vendor.cloud.live().length]).toEqual([1, 0]);
    });

    test("waits for the account's quota off the clock", async () => {
      await using vendor = await open();
      vendor.api.fail("create", new Refusal(400, "VcpuLimitExceeded"));
      const controller = new AbortController();
      const whileQueued = async () => controller.abort(new Error("queued"));
      const request = await startRequest(vendor, { whileQueued, signal: controller.signal });
      await expect((await vendor.environment()).start(request)).rejects.toThrow("queued");
    });

    test("is not launched with a refused key, which stops the job and fails the checkup", async () => {
      await using vendor = await open({ env: { AWS_ACCESS_KEY_ID: "wrong-key" } });
      const remedy = expect.stringContaining("AWS_ACCESS_KEY_ID");
      await expect(vendor.start()).rejects.toMatchObject({ stopsJob: true, message: remedy });
      expect(await (await vendor.environment()).checkup(vendor.signal)).toMatchObject([{ status: "failed", remedy }]);
    });

    test("has its lease renewed, and powers off once that stops", async () => {
      await using vendor = await open();
      const { env } = vendor.fixture.context;
      const options = ec2.options.parse({ region: env.AWS_REGION, ssh_user: "root" });
      const account = ec2Vendor(options, { env, cwd: "/" });
      using _ = { [Symbol.dispose]: account.close };
      const machine = await account.create({ name: "one", labels: {}, size: {}, leaseSec: 1 }, vendor.signal);
      await machine.ready(vendor);
      await machine.renew(vendor.signal);
      expect(existsSync(`${(await vendor.cloud.live()[0].host).dir}/run/harbor-lease`)).toBe(true);

      await using cloud = standInCloud();
      const box = await cloud.create({ image: { from: IMAGES.busybox } });
      const watch = (leaseSec) => `mkdir -p /run; poweroff() { echo ${leaseSec} >>/off; }; ${watchdog(leaseSec)}`;
      for (const leaseSec of [900, 1]) await box.exec(watch(leaseSec));
      await vi.waitFor(async () => expect(`${await box.read("/off")}`).toBe("1\n"), 60_000);
    });
  });
});

testSameJob("ec2", ec2StandIn);
