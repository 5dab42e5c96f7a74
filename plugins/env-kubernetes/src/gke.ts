import { HarborError, type ProviderContext, type z } from "@harbor/plugin-sdk";
import type { gkeOptions, Settings } from "./options.ts";

const ACCELERATORS = {
  T4: "nvidia-tesla-t4",
  L4: "nvidia-l4",
  V100: "nvidia-tesla-v100",
  A100: "nvidia-tesla-a100",
  "A100-80GB": "nvidia-a100-80gb",
  H100: "nvidia-h100-80gb",
};

/** Turns Google's names for a cluster and a registry into a context and a repository. */
export function gkeSettings(given: z.output<typeof gkeOptions>, { env }: Pick<ProviderContext, "env">): Settings {
  function required(option: "project_id" | "region" | "registry_location", because: string) {
    const value = given[option] ?? (option === "project_id" ? env.GCP_PROJECT || env.GOOGLE_CLOUD_PROJECT : undefined);
    if (value) return value;
    throw new HarborError("CONFIG_INVALID", `The gke option ${because} needs ${option} too.`, {
      hint: `Add \`--ek ${option}=…\`.`,
    });
  }
  const settings: Settings = { ...given, gpu_types: { ...ACCELERATORS, ...given.gpu_types } };
  if (given.cluster_name) {
    const [project, region] = [required("project_id", "cluster_name"), required("region", "cluster_name")];
    settings.context ??= `gke_${project}_${region}_${given.cluster_name}`;
  }
  if (given.registry_name) {
    const project = required("project_id", "registry_name");
    const location = required("registry_location", "registry_name");
    const { cloud_build_machine_type: machine, cloud_build_disk_size_gb: diskGb } = given;
    const sizes = [...(machine ? [`--machine-type=${machine}`] : []), ...(diskGb ? [`--disk-size=${diskGb}`] : [])];
    settings.registry ??= `${location}-docker.pkg.dev/${project}/${given.registry_name}/harbor-tasks`;
    settings.buildCommands = (image, contextDir) => [
      ["gcloud", "builds", "submit", `--tag=${image}`, `--project=${project}`, "--quiet", ...sizes, contextDir],
    ];
  }
  return settings;
}
