import type { Size } from "@harbor/plugin-sdk/hosted";

const even = (amount: number) => 2 * Math.ceil(amount / 2);

/** The smallest size that Runloop offers with at least these amounts. It gives 2 to 8 GiB for each CPU. */
export function launchSize({ cpus, memoryMb, storageMb }: Size) {
  if (!cpus && !memoryMb && !storageMb) return undefined;
  const wantedGb = (memoryMb ?? 2048) / 1024;
  const wantedCores = Math.max(cpus ?? 1, wantedGb / 8);
  const cores = [0.5, 1].find((step) => wantedCores <= step) ?? even(wantedCores);
  const gb = Math.max(wantedGb, 2 * cores);
  return {
    resource_size_request: "CUSTOM_SIZE",
    custom_cpu_cores: cores,
    custom_gb_memory: gb <= 1 ? 1 : even(gb),
    ...(storageMb && { custom_disk_size: even(storageMb / 1024) }),
  } as const;
}

export function sizeRefusals(size: Size): string[] {
  const { custom_cpu_cores = 0, custom_gb_memory = 0, custom_disk_size = 0 } = launchSize(size) ?? {};
  if (custom_cpu_cores <= 16 && custom_gb_memory <= 64 && custom_disk_size <= 64) return [];
  return ["A devbox has at most 16 CPUs, 64 GiB of memory and 64 GiB of disk. Lower them with the --override flags."];
}
