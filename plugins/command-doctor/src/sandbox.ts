import {
  type Environment,
  type EnvironmentCapabilities,
  type Feature,
  type Finding,
  type Harbor,
  type JobConfig,
  plural,
  runnerState,
  withinMs,
} from "@harbor/plugin-sdk";
import { failed } from "./finding.ts";

const ANSWER_SEC = 60;

type Remedy = keyof NonNullable<EnvironmentCapabilities["remedies"]>;

/** What a plugin may support and yet not be able to do here. GPUs are left out, since most machines have none. */
const DEPENDS_ON_THE_MACHINE: [Feature, Remedy, lack: string, has: (can: EnvironmentCapabilities) => unknown][] = [
  ["no-network", "networkModes", "cut a task off from the network", (can) => can.networkModes.includes("no-network")],
  ["allowlist", "networkModes", "enforce an allowlist", (can) => can.networkModes.includes("allowlist")],
  ["compose", "compose", "run Compose tasks", (can) => can.compose],
  ["users", "users", "run commands as other users", (can) => can.users],
  ["mounts", "mounts", "mount folders", (can) => can.mounts?.length],
  ["snapshots", "snapshots", "take snapshots", (can) => can.snapshots],
  ["limits", "resources", "limit memory", (can) => can.resources.memoryMb.length],
];

function lacks(can: EnvironmentCapabilities, supports: readonly Feature[]): Finding[] {
  const missing = DEPENDS_ON_THE_MACHINE.filter(([feature, , , has]) => supports.includes(feature) && !has(can));
  if (!can.networkModes.includes("public"))
    missing.push(["no-network", "networkModes", "give a task the network", () => false]);
  return missing.map(([, remedy, lack]) => ({
    subject: "sandbox",
    status: "warning",
    detail: `Here it cannot ${lack}.`,
    remedy: can.remedies?.[remedy],
  }));
}

async function abandoned(environment: Environment, name: string): Promise<Finding[]> {
  const left = (await environment.leftovers()).filter(({ runner, kept }) => !kept && runnerState(runner) === "dead");
  const detail = `Killed runners left ${plural(left.length, "thing")} behind, such as ${left[0]?.description}.`;
  return left.length > 0
    ? [{ subject: "leftovers", status: "warning", detail, remedy: `Run: harbor cache clean --leftovers -e ${name}` }]
    : [];
}

export async function checkSandbox(harbor: Harbor, { environment, plugins }: JobConfig): Promise<Finding[]> {
  try {
    // With no agent of the user's, so that a missing key cannot pass for a fault of the sandbox.
    await using series = await harbor.openSeries({ environment, plugins, agent: { name: "nop" } });
    const { name, instance } = series.environment;
    const supports = harbor.plugins().find(({ manifest }) => manifest.environments?.includes(name))?.manifest.supports;
    const ask = async (signal: AbortSignal) => [
      ...((await instance.checkup?.(signal)) ?? []),
      ...(await abandoned(instance, name)),
    ];
    const late = () => new Error(`It did not answer within ${ANSWER_SEC} s.`);
    const answers = await withinMs(ANSWER_SEC * 1000, ask, late).catch((error) => [failed("sandbox", error)]);
    return [
      { subject: "sandbox", status: "ok", detail: `Using ${name}.` },
      ...answers,
      ...lacks(instance.capabilities, supports ?? []),
    ];
  } catch (error) {
    return [failed("sandbox", error)];
  }
}
