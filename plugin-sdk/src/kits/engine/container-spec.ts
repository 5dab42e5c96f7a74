import { createHash } from "node:crypto";
import type { ContainerCreateOptions, HostConfig } from "dockerode";
import type { SandboxSpec } from "../../index.ts";
import { needsGate } from "../network/index.ts";
import { INIT_ARGV } from "../shell-sandbox/index.ts";
import type { EngineFacts } from "./engine.ts";
import type { EngineImage } from "./images.ts";

// A shell that waits, and so reaps orphans. It outlives a killed `sleep`, and blocks on a pipe where there is none.
export const IDLE_ARGV = [
  "/bin/sh",
  "-c",
  "while :; do sleep 2147483647; [ $? -gt 128 ] || read -r _ </dev/stdout; done",
];

export const isIdle = (argv: readonly string[] | null) => argv?.join(" ") === IDLE_ARGV.join(" ");

/** What runs as PID 1. Where the image has nothing of its own to run, it is the shell that serves commands. */
export function mainProcess({ task, env }: SandboxSpec, { config }: EngineImage) {
  const keepsCommand = task.definition.environment.use_image_command;
  const servesCommands = !config.Entrypoint?.[0] && !(keepsCommand && config.Cmd?.length);
  const options: ContainerCreateOptions = servesCommands
    ? { Cmd: [...INIT_ARGV], User: "0", OpenStdin: true }
    : // Only here do variables enter the container's stored configuration: an entrypoint has no other way to get them.
      { Cmd: keepsCommand ? undefined : IDLE_ARGV, Env: Object.entries(env).map((pair) => pair.join("=")) };
  return { servesCommands, options };
}

export function resourceLimits(
  engine: EngineFacts,
  { resources: { cpus, memoryMb }, gpus, task }: SandboxSpec,
): HostConfig {
  const limits: HostConfig = {};
  if (cpus?.enforcement === "limit") {
    const available = engine.info.NCPU;
    if (cpus.amount > available)
      engine.warnOnce(`Tasks that ask for ${cpus.amount} CPUs are limited to ${available}, all that the engine has.`);
    limits.NanoCpus = Math.round(Math.min(cpus.amount, available) * 1e9);
  }
  if (memoryMb?.enforcement === "limit") {
    limits.Memory = memoryMb.amount * 2 ** 20;
    // This is the limit on memory and swap together.
    limits.MemorySwap = limits.Memory;
  }
  if (gpus > 0) {
    const types = task.definition.environment.gpu_types;
    if (types?.length) engine.warnOnce(`gpu_types (${types.join(", ")}) is ignored: the engine gives any GPU it has.`);
    limits.DeviceRequests = [{ Count: gpus, Capabilities: [["gpu"]] }];
  }
  return limits;
}

/** Whether the sandbox is, at any time, under a policy other than `public`. */
export const isRestricted = ({ network }: SandboxSpec) =>
  [network, ...(network.later ?? [])].some(({ mode }) => mode !== "public");

/** Covers all that a Compose model, and so its images, can depend on. */
export function composeKey(spec: SandboxSpec): string {
  const { task, image, compose, env, resources, gpus } = spec;
  const inputs = [task.digest, image, compose, env, resources, gpus, isRestricted(spec), needsGate(spec.network)];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}
