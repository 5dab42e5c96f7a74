// Every test that needs the cluster is reached from here, so that it is started once.
import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { afterAll, beforeAll, describe } from "vitest";
import { canRunCluster } from "../../../test/support/kubernetes.mjs";
import { checkFaults } from "./faults.ts";
import { checkImages } from "./images.ts";
import { checkJobs } from "./jobs.ts";
import { checkNetwork } from "./network.ts";
import { checkPlacement } from "./placement.ts";
import { BUSYBOX, cluster, provider } from "./support.ts";

/** The tests mostly wait for the kubelet, so lanes run side by side, each a test at a time. */
const lane = (title, tests) => describe(title, { concurrent: true }, () => describe("", { concurrent: false }, tests));

describe.skipIf(!canRunCluster)("on a real cluster", { timeout: 300_000 }, () => {
  beforeAll(async () => {
    await cluster.start();
    await cluster.namespace("contract");
  });
  afterAll(() => cluster.stop());

  lane("contract", () =>
    describeEnvironment("kubernetes", { provider, options: cluster.optionsOf("contract"), image: BUSYBOX }),
  );
  lane("jobs", checkJobs);
  lane("faults", checkFaults);
  lane("network", checkNetwork);
  lane("images and placement", () => {
    checkImages();
    checkPlacement();
  });
});
