import { expect, test } from "vitest";
import { NATIVE, project, rewardIf, SANDBOXES, until } from "../support/project.ts";

test.skipIf(!SANDBOXES[0].available)(
  "a series runs tasks as they are asked for, and one trial's cancel spares the rest",
  async () => {
    using p = project();
    const quick = p.task("quick", { solve: "touch done", test: rewardIf("[ -e done ]") });
    const slow = p.task("slow", { solve: "sleep 600" });
    const harbor = await p.library();
    const series = await harbor.openSeries({ environment: { type: NATIVE[1], kwargs: { rootfs: "host" } } });
    await expect(series.plan({ path: "tasks/absent" })).rejects.toThrow("absent");
    const [first, second] = await Promise.all([quick, slow].map((path) => series.plan({ path })));

    const controller = new AbortController();
    const [cancelled, abandoned] = [second.run({ signal: controller.signal }), second.run({ trialName: "named" })];
    await until(() => p.filesIn(".").some((file) => file.endsWith("named/lock.json")));
    controller.abort();
    expect((await cancelled).result).toMatchObject({ outcome: "void", failure_cause: "cancelled" });
    expect((await first.run()).result.verifier_result.rewards).toEqual({ reward: 1 });
    await expect(first.run({ trialName: "../out" })).rejects.toThrow("trial_name");

    await series[Symbol.asyncDispose]();
    expect(await abandoned).toMatchObject({ trialDir: p.path("trials/named"), result: { failure_cause: "cancelled" } });
  },
);
