import type { JobConfig } from "@harbor/plugin-sdk";
import type { JobMetric } from "@harbor/plugin-sdk/scores";
import { distribution } from "../host.ts";
import type { Registry } from "../plugins/registry.ts";

/** Reading a folder must not run code that the folder names, so then only installed metrics are used, and those that can be. */
export async function createMetrics(registry: Registry, config: JobConfig, reading = false): Promise<JobMetric[]> {
  const { metrics: defaults, extraMetrics } = distribution.defaults;
  const plain = (type: string) => ({ type, kwargs: {} });
  const asked = config.metrics.length > 0 ? config.metrics : defaults.map(plain);
  const extras = extraMetrics.filter((type) => !asked.some((entry) => entry.type === type)).map(plain);
  const metrics: JobMetric[] = [];
  for (const [position, { type, kwargs }] of [...asked, ...extras].entries()) {
    const add = async () => {
      const { name, instance } = await registry.create("metric", type, kwargs, {});
      metrics.push({ name, metric: instance, extra: position >= asked.length, position });
    };
    if (!reading) await add();
    else if (registry.provides("metric", type)) await add().catch(() => metrics.push(savedOnly(type, position)));
  }
  return metrics;
}

/** Such as a script that is not on this machine. */
const savedOnly = (name: string, position: number): JobMetric => ({
  name,
  metric: { computeGroup: async () => [] },
  extra: false,
  position,
});
