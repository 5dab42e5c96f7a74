import type { Finding } from "@harbor/plugin-sdk";
import { AuthorizationV1Api } from "@kubernetes/client-node";
import type { Cluster } from "./cluster/cluster.ts";
import { ask } from "./cluster/requests.ts";

/** What `rbac.yaml` grants, less what only NetworkPolicy needs. */
const PERMISSIONS = [
  ...["create", "get", "list", "watch", "delete"].map((verb) => ({ verb, resource: "pods", subresource: "" })),
  ...["get", "create"].map((verb) => ({ verb, resource: "pods", subresource: "exec" })),
  { verb: "get", resource: "pods", subresource: "log" },
];

async function missingPermissions({ config, namespace }: Cluster, signal?: AbortSignal): Promise<string[]> {
  const api = config.makeApiClient(AuthorizationV1Api);
  const lacking = PERMISSIONS.map(async (permission) => {
    const body = { spec: { resourceAttributes: { ...permission, namespace } } };
    const { status } = await ask(() => api.createSelfSubjectAccessReview({ body }), signal);
    const { verb, resource, subresource } = permission;
    return status?.allowed ? [] : [`${verb} ${resource}${subresource && `/${subresource}`}`];
  });
  return (await Promise.all(lacking)).flat();
}

export async function checkup(
  cluster: Cluster,
  means: "namespace" | "policy",
  signal: AbortSignal,
): Promise<Finding[]> {
  const { server, namespace, settings } = cluster;
  const missing = await missingPermissions(cluster, signal);
  const finding = (subject: string, ok: string | undefined | false, otherwise: Omit<Finding, "subject">): Finding =>
    ok ? { subject, status: "ok", detail: ok } : { subject, ...otherwise };
  return [
    finding("permissions", missing.length === 0 && `All that is needed, in the namespace ${namespace} of ${server}.`, {
      status: "failed",
      detail: `In the namespace ${namespace}, this account may not: ${missing.join(", ")}.`,
      remedy: "Bind it to the role in the README of @harbor/env-kubernetes.",
    }),
    finding("network", means === "namespace" && "Pods can close their own network, so every policy is enforced.", {
      status: "warning",
      detail: "Allowlists are refused, and no-network depends on the cluster's enforcing NetworkPolicy.",
      remedy: "Use a namespace whose pods may have NET_ADMIN.",
    }),
    finding("builds", settings.registry && `Built images go to ${settings.registry}.`, {
      status: "warning",
      detail: "Tasks with a Dockerfile and no docker_image are refused.",
      remedy: "Pass `--ek registry=HOST/REPOSITORY`.",
    }),
    finding("agents", settings.pack_cache && `Installed agents are kept in ${settings.pack_cache}.`, {
      status: "warning",
      detail: "Each pod is sent its own copy of an installed agent.",
      remedy: "Pass `--ek pack_cache=node:/a/folder` or `--ek pack_cache=claim:NAME`.",
    }),
  ];
}
