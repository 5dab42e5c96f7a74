import { dirname, resolve } from "node:path";
import { HarborError, type ProviderContext } from "@harbor/plugin-sdk";
import { findProgram, SYSTEM_PATH } from "@harbor/plugin-sdk/namespaces";

export interface Program {
  path: string;
  /** The PATH on which it finds its helpers, which a conda build keeps beside it. */
  searchPath: string;
}

export function findApptainer(chosen: string | undefined, { env, cwd }: ProviderContext): Program {
  const names = chosen ? [resolve(cwd, chosen)] : ["apptainer", "singularity"];
  const found = names.map((name) => findProgram(name, env.PATH)).find(Boolean);
  if (process.platform !== "linux" || !found) {
    const reason = process.platform !== "linux" ? "needs Linux" : chosen ? `is not at ${names[0]}` : "is not on PATH";
    throw new HarborError("ENVIRONMENT_UNAVAILABLE", `Apptainer ${reason}.`, {
      hint: "Load your site's module, or install it (`conda install -c conda-forge apptainer`), or give its path with --ek program=PATH.",
    });
  }
  const path = resolve(found);
  return { path, searchPath: `${SYSTEM_PATH}:${dirname(path)}` };
}
