import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testContext } from "@harbor/plugin-sdk/testing";
import { expect, test } from "vitest";
import { buildAndPush } from "../src/build.ts";
import { findConfig } from "../src/cluster/config.ts";
import { canNeverFit } from "../src/cluster/quota.ts";
import { gkeSettings } from "../src/gke.ts";
import { sandboxPod } from "../src/manifest.ts";
import { faultsOf } from "../src/network/policy.ts";
import { gkeOptions, options } from "../src/options.ts";
import { endOf } from "../src/status.ts";

const kubeconfig = (name, server) =>
  `current-context: ${name}
clusters: [{name: ${name}, cluster: {server: "${server}", certificate-authority: ca.crt}}]
contexts: [{name: ${name}, context: {cluster: ${name}, user: ${name}}}]`;

function configFrom(files, settings = {}) {
  using context = testContext();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(context.cacheDir, name), text);
  const env = { KUBECONFIG: ["absent", ...Object.keys(files)].join(":") };
  return findConfig(settings, { ...context, cwd: context.cacheDir, env });
}

test("kubeconfigs merge as they do for kubectl", () => {
  const files = {
    empty: "",
    a: kubeconfig("a", "https://first"),
    again: kubeconfig("a", "https://late"),
    b: kubeconfig("b", "https://b"),
  };
  expect(configFrom(files).getCurrentCluster()).toMatchObject({
    server: "https://first",
    caFile: expect.stringMatching(/^\/.*\/ca\.crt$/),
  });
  expect(configFrom(files, { context: "b" }).getCurrentCluster().server).toBe("https://b");
  expect(() => configFrom(files, { context: "c" })).toThrow("no cluster for the context c");
});

test("a missing kubeconfig means no cluster, and a broken one is named but not quoted", () => {
  expect(() => configFrom({})).toThrow("No kubeconfig was found.");
  expect(() => configFrom({ bad: "users: [{token: s3cret" })).toThrow(/^\S+\/bad cannot be read as a kubeconfig\.$/);
});

test.each([
  ["pods=1", "pods=1", false],
  ["requests.cpu=1500m", "requests.cpu=2", false],
  ["requests.cpu=2100m", "requests.cpu=2", true],
  ["limits.memory=1Gi,pods=1", "limits.memory=1G,pods=10", true],
  ["limits.memory=2000Mi", "limits.memory=2Gi", false],
  ["requests.nvidia.com/gpu=1", "requests.nvidia.com/gpu=0", true],
])("a request for %s under a quota of %s can never fit: %s", (requested, limited, expected) => {
  expect(canNeverFit(`exceeded quota: q, requested: ${requested}, used: ${limited}, limited: ${limited}`)).toBe(
    expected,
  );
});

const evicted = (message) => ({ phase: "Failed", reason: "Evicted", message });
const ended = (containers) => ({
  containerStatuses: Object.entries(containers).map(([name, terminated]) => ({ name, state: { terminated } })),
});

test.each([
  ["lost", evicted("The node was low on resource: memory.")],
  ["exited", evicted("The node was low on resource: pids. ")],
  ["exited", evicted("The node was low on resource: inodes. ")],
  ["exited", evicted("Pod ephemeral local storage usage exceeds the total limit of containers 1Gi. ")],
  ["exited", evicted('Container main exceeded its local ephemeral storage limit "1Gi". ')],
  ["lost", { phase: "Failed", reason: "DeadlineExceeded" }],
  ["lost", ended({ keeper: { exitCode: 3 }, main: { exitCode: 0 } })],
  ["exited", ended({ main: { exitCode: 137, message: "The pod was evicted." } })],
  [undefined, { conditions: [{ type: "DisruptionTarget", status: "True", reason: "EvictionByEvictionAPI" }] }],
])("a pod is %s when its status is %j", (state, status) => {
  expect(endOf({ latest: { status }, isDeleted: false })?.state).toBe(state);
});

test.each([
  ["exited", "ephemeral-storage", "12582912Ki", {}],
  ["lost", "ephemeral-storage", "52Ki", {}],
  ["exited", "ephemeral-storage", "3Gi", { storageMb: { amount: 2048, enforcement: "request" } }],
  ["lost", "ephemeral-storage", "12582912Ki", { storageMb: { amount: 20_480, enforcement: "limit" } }],
  ["exited", "memory", "3Gi", {}],
  ["lost", "memory", "300Mi", {}],
  ["exited", "memory", "600Mi", { memoryMb: { amount: 512, enforcement: "request" } }],
  ["lost", "memory", "3Gi", { memoryMb: { amount: 8192, enforcement: "unenforced" } }],
])("a pod is %s when its node ran out of %s, and it used %s of %j", (state, resource, used, resources) => {
  const using = (name, amount) =>
    `Container ${name} was using ${amount}, request is 0, has larger consumption of ${resource}. `;
  const status = evicted(
    `The node was low on resource: ${resource}. Threshold quantity: 1, available: 0. ${using("keeper", "90Gi")}${using("main", used)}`,
  );
  const spec = { task: { definition: { environment: {} } }, env: {}, network: { mode: "public" }, gpus: 0, resources };
  const pod = sandboxPod(options.parse({}), { spec, packs: [], owner: {} });
  expect(endOf({ latest: { ...pod, status }, isDeleted: false })).toMatchObject({
    state,
    outOfMemory: state === "exited" && resource === "memory",
  });
});

test("a second policy that lets closed pods out is a fault, and one that leaves them out is not", () => {
  const labels = { "harbor/network": "closed" };
  const policy = (name, podSelector, egress) => ({
    metadata: { name },
    spec: { podSelector, policyTypes: ["Egress"], egress },
  });
  const closing = policy("closing", { matchLabels: labels });
  const others = { matchExpressions: [{ key: "harbor/network", operator: "NotIn", values: ["closed"] }] };
  expect(faultsOf([], labels)).toEqual([expect.stringContaining("No NetworkPolicy")]);
  expect(faultsOf([closing, policy("dns", {}, [{}])], labels)).toEqual([expect.stringContaining("dns lets")]);
  expect(faultsOf([closing, policy("dns", others, [{}])], labels)).toEqual([]);
});

test("GKE's options name gcloud's context, and have Cloud Build make the image", async () => {
  using context = testContext();
  const dir = context.cacheDir;
  writeFileSync(join(dir, "gcloud"), `#!/bin/sh\necho "$@" >${dir}/called\n`);
  chmodSync(join(dir, "gcloud"), 0o755);
  const given = {
    cluster_name: "c",
    region: "r",
    registry_location: "l",
    registry_name: "n",
    cloud_build_disk_size_gb: 9,
  };
  const settings = gkeSettings(gkeOptions.parse(given), { env: { GCP_PROJECT: "p" } });
  expect(settings).toMatchObject({ context: "gke_p_r_c", registry: "l-docker.pkg.dev/p/n/harbor-tasks" });
  const request = { output() {}, signal: new AbortController().signal };
  await buildAndPush(
    { settings, context: { ...context, env: { PATH: dir } } },
    "image",
    { contextDir: "/task" },
    request,
  );
  expect(readFileSync(join(dir, "called"), "utf8")).toBe(
    "builds submit --tag=image --project=p --quiet --disk-size=9 /task\n",
  );
  expect(() => gkeSettings(gkeOptions.parse(given), { env: {} })).toThrow("cluster_name needs project_id too");
});
