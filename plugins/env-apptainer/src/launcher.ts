import { readdirSync } from "node:fs";
import type { ProviderContext } from "@harbor/plugin-sdk";
import { findProgram, type Launcher } from "@harbor/plugin-sdk/namespaces";
import type { Program } from "./program.ts";

const OWN_DIR = "/.singularity.d";
const DRIVER_LIBRARIES = `${OWN_DIR}/libs`;
/** The programs that `--nv` puts in /usr/bin, if the host has them. */
const DRIVER_PROGRAMS = [
  "nvidia-smi",
  "nvidia-debugdump",
  "nvidia-persistenced",
  "nvidia-cuda-mps-control",
  "nvidia-cuda-mps-server",
];
/** Those of PID 1's variables that describe its own shell or user, or that would steer an Apptainer run inside. */
const NOT_PASSED_ON = /^(HOME|PWD|OLDPWD|SHLVL|PS1|PROMPT_COMMAND|_|(APPTAINER|SINGULARITY)_BIND)$/;

const csvField = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** A scheduler says which GPUs are this job's. Without one, all the machine's are. */
export function gpuCount({ CUDA_VISIBLE_DEVICES: visible }: ProviderContext["env"]): number {
  const present = readdirSync("/dev").filter((name) => /^nvidia\d+$/.test(name)).length;
  if (present === 0 || visible === undefined) return present;
  return visible.split(",").filter((name) => /^(\d+|(GPU|MIG)-.+)$/.test(name)).length;
}

/** `apptainer exec` with nothing of the host: no home, variables, /tmp, working folder or binds of the site's. */
export function launcherOf({ path, searchPath }: Program, { env }: ProviderContext): Launcher {
  const visible = env.CUDA_VISIBLE_DEVICES;
  return {
    probe: [path, "--version"],
    startupDir: OWN_DIR,
    // A root that is writable in place gets no mount points from Apptainer.
    mountPoints: (gpus) => [
      { type: "directory", path: `${OWN_DIR}/env` },
      ...(gpus > 0
        ? [
            { type: "directory", path: DRIVER_LIBRARIES } as const,
            ...DRIVER_PROGRAMS.filter((name) => findProgram(name, searchPath)).map(
              (name) => ({ type: "file", path: `/usr/bin/${name}` }) as const,
            ),
          ]
        : []),
    ],
    command: ({ root, binds, nameServer, scratchDir, gpus, argv }) => [
      "env",
      `PATH=${searchPath}`,
      `HOME=${scratchDir}`,
      `APPTAINER_CONFIGDIR=${scratchDir}/config`,
      ...(gpus > 0 && visible !== undefined ? [`APPTAINERENV_CUDA_VISIBLE_DEVICES=${visible}`] : []),
      path,
      "--silent",
      "exec",
      "--containall",
      "--no-init",
      "--no-eval",
      "--writable",
      "--no-mount=home,tmp,cwd,hostfs,bind-paths,sys",
      `--dns=${nameServer}`,
      "--pwd=/",
      ...(gpus > 0 ? ["--nv"] : ["--no-nv"]),
      ...binds.map(
        ({ source, target, readOnly }) =>
          `--mount=type=bind,src=${source},${csvField(`dst=${target}`)}${readOnly ? ",ro" : ""}`,
      ),
      root,
      ...argv,
    ],
    variables(given, ofImage) {
      const variables = {
        ...Object.fromEntries(Object.entries(given).filter(([name]) => !NOT_PASSED_ON.test(name))),
        ...ofImage,
      };
      // Images that Apptainer did not build lack the script that would add the driver's libraries.
      const libraries = variables.LD_LIBRARY_PATH?.split(":") ?? [];
      if (!libraries.includes(DRIVER_LIBRARIES)) variables.LD_LIBRARY_PATH = [...libraries, DRIVER_LIBRARIES].join(":");
      return variables;
    },
  };
}
