import { currentRunner, DEFAULT_STORAGE_MB, type Pack, type SandboxOwner, type SandboxSpec } from "@harbor/plugin-sdk";
import { NAME_SERVER, needsGate } from "@harbor/plugin-sdk/network";
import type { V1Container, V1Pod, V1PodSpec, V1ResourceRequirements, V1Volume } from "@kubernetes/client-node";
import { ANNOTATIONS, LABELS, MANAGED } from "./cluster/labels.ts";
import { AWAIT_KEEPER, CONTAINERS, IDLE, keeperArgv, PACKS_DIR, SHARED_DIR } from "./keeper/program.ts";
import type { Settings } from "./options.ts";

/** How a pod is kept from the network. */
export type Isolation = "none" | "namespace" | "policy";

/** Both are given, since a namespace's quota may insist on either. */
const OWN_RESOURCES = { requests: { cpu: "10m", memory: "48Mi" }, limits: { cpu: "1", memory: "512Mi" } };
/** A pod's limit is the sum of its containers', and its packs count towards it. */
const ROOM_FOR_PACKS = "4Gi";
/** For a task that names no amount. */
const DEFAULT_MEMORY_MB = 2048;
const NO_JOB = () => ({ jobId: "", runner: currentRunner() });

/** Kubernetes expands `$(NAME)` and `$$` in commands and variables. */
const literal = (text: string) => text.split("$").join("$$");

export const packFolder = ({ digest }: Pack) => digest.replace(":", "-");

function podOf(settings: Settings, role: string, owner: SandboxOwner, spec: V1PodSpec, isolation?: Isolation): V1Pod {
  const [os = "", arch = ""] = settings.platform.split("/");
  return {
    metadata: {
      generateName: `harbor-${role}-`,
      labels: {
        ...settings.labels,
        ...MANAGED,
        [LABELS.role]: role,
        [LABELS.network]: isolation && isolation !== "none" ? "closed" : "open",
      },
      annotations: {
        "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
        "karpenter.sh/do-not-disrupt": "true",
        ...settings.annotations,
        [ANNOTATIONS.job]: owner.jobId,
        [ANNOTATIONS.runner]: owner.runner,
      },
    },
    spec: {
      restartPolicy: "Never",
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      terminationGracePeriodSeconds: 1,
      activeDeadlineSeconds: Math.ceil(settings.lifetime_sec),
      securityContext: settings.omitsSeccomp ? {} : { seccompProfile: { type: "RuntimeDefault" } },
      serviceAccountName: settings.service_account_name,
      priorityClassName: settings.priority_class_name,
      runtimeClassName: settings.runtime_class_name,
      imagePullSecrets: settings.image_pull_secrets.map((name) => ({ name })),
      nodeSelector: { "kubernetes.io/os": os, "kubernetes.io/arch": arch, ...settings.node_selector },
      tolerations: settings.tolerations,
      ...spec,
    },
  };
}

function keeperContainer(settings: Settings, isolation: Isolation): V1Container {
  const closes = isolation === "namespace";
  return {
    name: CONTAINERS.keeper,
    image: settings.keeper_image,
    imagePullPolicy: "IfNotPresent",
    command: keeperArgv(1000 * settings.expiry_sec, closes).map(literal),
    lifecycle: { postStart: { exec: { command: AWAIT_KEEPER } } },
    securityContext: { runAsUser: 0, capabilities: { drop: ["ALL"], add: closes ? ["NET_ADMIN"] : [] } },
    resources: structuredClone(OWN_RESOURCES),
    terminationMessagePolicy: "FallbackToLogsOnError",
    volumeMounts: [{ name: "shared", mountPath: SHARED_DIR }],
  };
}

const SHARED_VOLUME = { name: "shared", emptyDir: {} };

/** A pod with a keeper and no task. */
export const keeperPod = (settings: Settings, isolation: Isolation) =>
  podOf(
    settings,
    "witness",
    NO_JOB(),
    { containers: [keeperContainer(settings, isolation)], volumes: [SHARED_VOLUME] },
    isolation,
  );

/** A pod that runs one script as the image's user, and ends. */
export function probePod(settings: Settings, image: string, argv: readonly string[], pullsAfresh: boolean): V1Pod {
  const imagePullPolicy = pullsAfresh ? "Always" : "IfNotPresent";
  const container = { name: CONTAINERS.main, image, imagePullPolicy, command: argv.map(literal) };
  return podOf(settings, "probe", NO_JOB(), { containers: [{ ...container, resources: OWN_RESOURCES }] });
}

function resourcesOf({ resources, gpus }: SandboxSpec, settings: Settings): V1ResourceRequirements {
  const requests: Record<string, string> = {};
  const limits: Record<string, string> = {};
  const amounts = [
    ["cpu", resources.cpus, 1000, "m", 1],
    ["memory", resources.memoryMb, 1, "Mi", settings.memory_limit_multiplier],
    ["ephemeral-storage", resources.storageMb, 1, "Mi", 1],
  ] as const;
  for (const [name, resource, scale, unit, headroom] of amounts) {
    if (!resource || resource.enforcement === "unenforced") continue;
    const quantity = (times: number) => `${Math.ceil(resource.amount * scale * times)}${unit}`;
    // Left out, a request would be taken to equal the limit.
    requests[name] = resource.enforcement === "limit" ? "0" : quantity(1);
    if (resource.enforcement !== "request") limits[name] = quantity(headroom);
  }
  if (gpus > 0) limits[settings.gpu_resource] = `${gpus}`;
  return { requests, limits };
}

/** The values of `gpu_type_label` that would do for a task. None means that any GPU would. */
export function gpuLabelsOf({ task, gpus }: SandboxSpec, { gpu_types }: Settings): string[] {
  const wanted = (gpus > 0 ? (task.definition.environment.gpu_types ?? []) : []).map((type) => type.toLowerCase());
  return Object.entries(gpu_types).flatMap(([type, label]) => (wanted.includes(type.toLowerCase()) ? [label] : []));
}

function gpuPlacement(spec: SandboxSpec, settings: Settings): Partial<V1PodSpec> {
  if (spec.gpus === 0) return {};
  const values = gpuLabelsOf(spec, settings);
  const nodeSelectorTerms = [{ matchExpressions: [{ key: settings.gpu_type_label, operator: "In", values }] }];
  return {
    tolerations: [...settings.tolerations, { key: settings.gpu_resource, operator: "Exists", effect: "NoSchedule" }],
    ...(values.length > 0 && {
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
    }),
  };
}

export function packVolume({ pack_cache = "" }: Settings): V1Volume {
  const [, kind, where = ""] = /^(\w+):(.*)/.exec(pack_cache) ?? [];
  if (kind === "node") return { name: "packs", hostPath: { path: where, type: "DirectoryOrCreate" } };
  return { name: "packs", ...(kind ? { persistentVolumeClaim: { claimName: where } } : { emptyDir: {} }) };
}

interface SandboxPod {
  spec: SandboxSpec;
  image: string;
  packs: readonly Pack[];
  owner: SandboxOwner;
  isolation: Isolation;
}

export function sandboxPod(settings: Settings, { spec, image, packs, owner, isolation }: SandboxPod): V1Pod {
  const { env: written = {}, use_image_command } = spec.task.definition.environment;
  const main: V1Container = {
    name: CONTAINERS.main,
    image,
    imagePullPolicy: "IfNotPresent",
    // With no `command`, the image's entrypoint runs, and hands over to this.
    args: use_image_command ? undefined : IDLE.map(literal),
    // For that entrypoint. Whoever can list pods reads these, so they are only those that the task spells out.
    env: Object.entries(spec.env).flatMap(([name, value]) =>
      written[name] === value ? [{ name, value: literal(value) }] : [],
    ),
    securityContext: { runAsUser: 0, runAsGroup: 0 },
    resources: resourcesOf(spec, settings),
    terminationMessagePolicy: "FallbackToLogsOnError",
    volumeMounts: [
      { name: "shared", mountPath: SHARED_DIR, readOnly: true },
      ...packs.map((pack) => ({ name: "packs", subPath: packFolder(pack), mountPath: pack.path, readOnly: true })),
    ],
  };
  const keeper = keeperContainer(settings, isolation);
  if (packs.length > 0) keeper.volumeMounts?.push({ name: "packs", mountPath: PACKS_DIR });
  if (main.resources?.limits?.["ephemeral-storage"]) {
    Object.assign(keeper.resources?.requests ?? {}, { "ephemeral-storage": "0" });
    Object.assign(keeper.resources?.limits ?? {}, { "ephemeral-storage": ROOM_FOR_PACKS });
  }
  const podSpec: V1PodSpec = {
    containers: [keeper, main],
    volumes: [SHARED_VOLUME, ...(packs.length > 0 ? [packVolume(settings)] : [])],
    ...gpuPlacement(spec, settings),
    ...(needsGate(spec.network) && { dnsPolicy: "None", dnsConfig: { nameservers: [NAME_SERVER] } }),
  };
  const pod = podOf(settings, "sandbox", owner, podSpec, isolation);
  Object.assign(pod.metadata?.annotations ?? {}, {
    [ANNOTATIONS.task]: spec.task.name,
    [ANNOTATIONS.memory]: `${Math.ceil(spec.resources.memoryMb?.amount ?? DEFAULT_MEMORY_MB)}Mi`,
    [ANNOTATIONS["ephemeral-storage"]]: `${Math.ceil(spec.resources.storageMb?.amount ?? DEFAULT_STORAGE_MB)}Mi`,
    "kubectl.kubernetes.io/default-container": CONTAINERS.main,
  });
  return pod;
}
