import { HarborError, type JobConfig } from "../../index.ts";

/** Parts of upstream's config that Harbor reads but cannot honour. Each is refused by name, since ignoring it could change a score. */
export function refuseUnsupported(config: JobConfig): void {
  const used = {
    "simulated users (user_agent; for fixed turns, write a task of several steps)": config.user_agent,
    "source_jobs without a path (download the job, and give its folder)": config.source_jobs.some(({ path }) => !path),
    "override_error_policy (outcomes follow from evidence; use the retry lists and --unscored)":
      Object.keys(config.override_error_policy).length > 0,
    "environment.stream or --stream (`harbor view` follows a running job)": config.environment.stream,
    "TPUs (environment.override_tpu)": config.environment.override_tpu,
  };
  const features = Object.entries(used).flatMap(([feature, isUsed]) => (isUsed ? [feature] : []));
  if (features.length > 0)
    throw new HarborError("UNSUPPORTED", `Not supported: ${features.join("; ")}.`, {
      hint: "Remove it from the config or the flags.",
    });
}
