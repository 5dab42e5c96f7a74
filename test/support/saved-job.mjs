// Writes the folder of a finished job without running it, for the commands that only read one.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const at = (seconds) => new Date(Date.UTC(2027, 0, 1, 12, 0, seconds)).toISOString();
const during = (from, to) => ({ started_at: at(from), finished_at: at(to) });

const FAILURES = {
  void: ["ApiOverloadedError", "model_provider_failed"],
  forfeit: ["VerifierTimeoutError", "verifier_failed"],
  timeout: ["AgentTimeoutError", "agent_exhausted_budget"],
};

/** An ATIF document of steps that lack only their numbers. */
export const trajectoryOf = (steps, more = {}) => ({
  schema_version: "ATIF-v1.8",
  agent: { name: "agent", version: "1" },
  steps: steps.map((step, index) => ({ step_id: index + 1, message: "", ...step })),
  ...more,
});

export const said = (message, more) => ({ source: "user", message, ...more });
export const answered = (message, more) => ({ source: "agent", message, ...more });
export const called = (function_name, input, content, more) => ({
  source: "agent",
  tool_calls: [{ tool_call_id: "c", function_name, arguments: input }],
  observation: { results: [{ source_call_id: "c", content }] },
  ...more,
});

/**
 * A trial's `reward` is a number, a table, `void`, `forfeit` or `ungraded`. `version` stands for its task's content,
 * `files` go in its folder, and any other key replaces that of its result.
 */
export function writeJob(dir, trials, config = {}) {
  const write = (path, content) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), typeof content === "string" ? content : JSON.stringify(content));
  };
  let count = 0;
  for (const trial of trials) {
    const { task = "task", agent = "codex", model = "acme/m", kwargs, reward = 1, version = 1, ...rest } = trial;
    const { name = `${task}__${count}`, failure, trajectory, files, ...more } = rest;
    count++;
    const outcome = typeof reward === "string" ? reward : "graded";
    const [exception_type, failure_cause] = FAILURES[failure ?? outcome] ?? [];
    write(join(name, "result.json"), {
      format_version: 1,
      id: `id-${count}`,
      task_name: task,
      trial_name: name,
      trial_uri: "file:///trial",
      task_id: { path: task },
      source: "tasks",
      task_checksum: `${version}`,
      task_digest: `sha256:${version}`,
      config: { task: { path: task }, agent: { name: agent, model_name: model, kwargs } },
      agent_info: { name: agent, version: "1.0.0", model_info: { name: model.split("/").at(-1) } },
      group: `${agent}__${model.split("/").at(-1)}__tasks`,
      outcome,
      reward_valid: outcome === "graded",
      verifier_result: outcome === "graded" ? { rewards: typeof reward === "number" ? { reward } : reward } : null,
      verifier_environment_mode: "separate",
      failure_cause,
      exception_info: exception_type && {
        exception_type,
        exception_message: "It failed.",
        exception_traceback: "",
        occurred_at: at(50),
      },
      ...during(0, 60),
      agent_execution: during(5, 50),
      ...more,
    });
    for (const [path, content] of Object.entries({
      ...(trajectory && { "agent/trajectory.json": trajectory }),
      ...files,
    }))
      write(join(name, path), content);
  }
  write("config.json", { n_attempts: 1, ...config });
  write("lock.json", { created_at: at(0), format_version: 1, trials: [] });
  write("result.json", { id: "job-id", ...during(0, 600), n_total_trials: count });
}
