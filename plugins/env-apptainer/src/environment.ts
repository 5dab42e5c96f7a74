import type { ProviderContext, SandboxSpec } from "@harbor/plugin-sdk";
import { namespaceEnvironment } from "@harbor/plugin-sdk/namespaces";
import type { ApptainerOptions } from "./index.ts";
import { gpuCount, launcherOf } from "./launcher.ts";
import { findApptainer } from "./program.ts";
import { sifImages } from "./sif.ts";

const GPU_REMEDY = "Run on a machine, or in an allocation, with an NVIDIA GPU and its driver.";

export async function openEnvironment(
  options: ApptainerOptions,
  context: ProviderContext,
): ReturnType<typeof namespaceEnvironment> {
  const program = findApptainer(options.program, context);
  const environment = await namespaceEnvironment(
    {
      name: "apptainer",
      rootfs: options.rootfs,
      offline: options.offline,
      pullsAfresh: options.singularity_force_pull,
      launcher: launcherOf(program, context),
      imageFiles: sifImages(program, options, context),
    },
    context,
  );
  const { capabilities } = environment;
  const gpus = gpuCount(context.env);
  const gpuRefusals = (spec: SandboxSpec) =>
    gpus > 0 && spec.gpus > gpus ? [`It needs ${spec.gpus} GPUs, and this machine or allocation has ${gpus}.`] : [];
  return {
    ...environment,
    capabilities: {
      ...capabilities,
      gpus: gpus > 0,
      remedies: {
        ...capabilities.remedies,
        gpus: GPU_REMEDY,
      },
    },
    refusals: async (spec) => [...gpuRefusals(spec), ...((await environment.refusals?.(spec)) ?? [])],
    checkup: async (signal) => [
      { subject: "Apptainer", status: "ok", detail: program.path },
      gpus > 0
        ? { subject: "GPUs", status: "ok", detail: `${gpus} for --nv` }
        : {
            subject: "GPUs",
            status: "warning",
            detail: "There are none, so tasks that need one are refused.",
            remedy: GPU_REMEDY,
          },
      ...((await environment.checkup?.(signal)) ?? []),
    ],
  };
}
