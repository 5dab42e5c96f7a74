import { environmentHarness } from "@harbor/plugin-sdk/testing";
import { vi } from "vitest";
import { testCluster } from "../../../test/support/kubernetes.mjs";
import { IMAGES, root } from "../../../test/support/needs.ts";
import plugin from "../src/index.ts";

export const cluster = testCluster();
export const provider = plugin.environments.kubernetes;
export const prebuilt = (reference) => ({ type: "prebuilt", key: reference, reference });
export const BUSYBOX = prebuilt(IMAGES.busybox);

/** The environment, in a namespace that `cluster.namespace` made. */
export const open = ({ options }, more = {}, fixture = {}) =>
  environmentHarness({ provider, options: { ...options, ...more }, image: BUSYBOX, ...fixture });

export const PUBLIC = { network: { mode: "public", allowedHosts: [], declared: true } };
export const eventually = (check) => vi.waitFor(check, { timeout: 240_000, interval: 500 });

/** The plugin's own folder, where its dependencies are installed. */
export const PLUGIN = ["--plugin", `${root}plugins/env-kubernetes`];

export const sandboxPods = (place) => place.pods("-l", "harbor/role=sandbox");

/** Starts a sandbox with parts of the request replaced. */
export async function startWith(harness, changes, request) {
  const spec = harness.specOf(changes);
  const { jobId, signal } = harness;
  const image = await harness.prepare(spec);
  const usual = {
    spec,
    image,
    packs: [],
    owner: { jobId, runner: "elsewhere" },
    whileQueued: (wait) => wait(),
    signal,
  };
  return (await harness.environment()).start({ ...usual, ...request });
}
