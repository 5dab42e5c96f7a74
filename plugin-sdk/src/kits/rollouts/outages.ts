import { HarborError, type SeriesTrial } from "../../index.ts";

type Ended = Awaited<ReturnType<SeriesTrial["run"]>>;

/** How many trials in a row may be lost to a fault. Each has had its retries by then. */
const PATIENCE = { lasting: 1, unreachable: 3, passing: 20 };

/** Makes what is told of each trial's end, and answers with an error once its endpoint is not worth another. */
export function outageWatch() {
  const streaks = new Map<string, number>();
  return (endpoint: string, { result, fault }: Ended): HarborError | undefined => {
    if (result.outcome !== "void") return void streaks.delete(endpoint);
    if (!fault?.stopsJob && !fault?.transient) return undefined;
    const { exception_type, exception_message } = result.exception_info ?? {};
    const sort = fault.stopsJob ? "lasting" : exception_type === "ApiConnectionError" ? "unreachable" : "passing";
    const streak = (streaks.get(endpoint) ?? 0) + 1;
    if (streak < PATIENCE[sort]) return void streaks.set(endpoint, streak);
    streaks.delete(endpoint);
    return new HarborError("ROLLOUTS_STOPPED", `The rollouts were stopped by ${exception_type}: ${exception_message}`, {
      hint: "Mend that, and ask for the groups again.",
    });
  };
}
