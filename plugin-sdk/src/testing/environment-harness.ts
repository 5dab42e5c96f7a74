import { randomUUID } from "node:crypto";
import { capture } from "../capture.ts";
import type { Environment, ImageSource, Pack, SandboxSpec } from "../contract/environment.ts";
import type { Kinds } from "../contract/plugin.ts";
import type { ProviderContext } from "../contract/provider.ts";
import type { ExecRequest } from "../contract/sandbox.ts";
import { currentRunner } from "../runner.ts";
import { sampleTask, testContext } from "./fixtures.ts";

export interface EnvironmentFixture {
  provider: Kinds["environment"];
  /** The user's `kwargs`. */
  options?: Record<string, unknown>;
  /** An image with `sh` and the usual small programs (coreutils or BusyBox). */
  image: ImageSource;
  context?: Partial<ProviderContext>;
  /** The policy of sandboxes whose check is not about the network. `no-network` unless given. */
  networkMode?: "public" | "no-network" | undefined;
  /** Runs the checks side by side, which suits sandboxes that mostly wait. */
  concurrent?: boolean;
  /** The size of the largest output and file. It should be well beyond any buffer on their way. */
  bulkBytes?: number;
  /** Its sandboxes keep their routes under `no-network`, since what blocks them is outside. Test that separately. */
  hasOuterFirewall?: boolean;
}

/** Starts sandboxes as Harbor would, for an environment's own tests. */
export function environmentHarness(fixture: EnvironmentFixture) {
  const context = testContext(fixture.context);
  const jobId = randomUUID();
  const signal = new AbortController().signal;
  let opened: Promise<Environment> | undefined;
  const environment = () => {
    opened ??= (async () =>
      fixture.provider.create(fixture.provider.options?.parse(fixture.options ?? {}) ?? {}, context))();
    return opened;
  };

  const specOf = (changes: Partial<SandboxSpec> = {}): SandboxSpec => ({
    task: sampleTask(),
    image: fixture.image,
    network: { mode: fixture.networkMode ?? "no-network", allowedHosts: [], declared: true },
    resources: {},
    gpus: 0,
    users: [],
    workdir: "/app",
    env: {},
    ...changes,
  });

  const prepare = async (spec: SandboxSpec) =>
    (await environment()).prepare({
      spec,
      pinnedDigest: undefined,
      inBuildSlot: (work) => work(),
      output() {},
      signal,
    });

  async function start(changes: Partial<SandboxSpec> = {}, packs: readonly Pack[] = []) {
    const spec = specOf(changes);
    const image = await prepare(spec);
    const sandbox = await (await environment()).start({
      spec,
      image,
      packs,
      owner: { jobId, runner: currentRunner() },
      whileQueued: (wait) => wait(),
      signal,
    });
    return Object.assign(sandbox, {
      image,
      sh: (script: string, request: Partial<ExecRequest> = {}) =>
        capture(sandbox, { argv: ["sh", "-c", script], ...request }),
      [Symbol.asyncDispose]: () => sandbox.stop({ keep: false, signal }),
    });
  }

  return {
    context,
    jobId,
    signal,
    environment,
    specOf,
    prepare,
    start,
    leftovers: async () => (await (await environment()).leftovers()).filter((leftover) => leftover.jobId === jobId),
    async [Symbol.asyncDispose]() {
      await ((await opened?.catch(() => undefined)) as Partial<AsyncDisposable> | undefined)?.[Symbol.asyncDispose]?.();
      context[Symbol.dispose]();
    },
  };
}
