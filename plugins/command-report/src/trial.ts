import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { formatTable, type Harbor, HarborError, plural, printable, type TrajectoryStep } from "@harbor/plugin-sdk";
import {
  activityOf,
  agentSpend,
  contentText,
  duration,
  exceptionOf,
  firstLine,
  phaseSeconds,
  readTrajectories,
  shortPath,
  someNames,
  spendLine,
  stepFolders,
  type TrialTrajectory,
  verdictOf,
  verifierModeOf,
  verifierOutput,
} from "@harbor/plugin-sdk/results";

const TAIL_LINES = 15;

const MEANINGS = {
  graded: "",
  forfeit: "No reward came, for a reason that the agent could have caused. It counts as the task's minimum.",
  void: "The fault was not the agent's, so the trial is left out of the score.",
  ungraded: "Verification was off.",
};

export async function readTrialDetails(harbor: Harbor, path: string) {
  const dir = resolve(harbor.cwd, path);
  const result = harbor.readTrial(dir);
  if (!result) {
    const isJob = existsSync(join(dir, "result.json")) || existsSync(join(dir, "job.log"));
    throw new HarborError(
      "TRIAL_NOT_FOUND",
      `${dir} ${existsSync(dir) ? "holds no finished trial" : "does not exist"}.`,
      {
        hint: isJob ? "For a job, use `harbor job summary`." : "Give a folder within a job, once it has a result.json.",
      },
    );
  }
  const trial = { ...result, dir };
  const { trajectories, problems } = await readTrajectories(trial);
  const own = trajectories.filter(({ role }) => role === "main" || role === "continuation");
  const lastAnswer = own.flatMap(({ trajectory }) => trajectory.steps).findLast(({ source }) => source === "agent");
  const details = {
    dir,
    trial_name: trial.trial_name,
    task_name: trial.task_name,
    agent: trial.agent_info.name,
    agent_version: trial.agent_info.version,
    model: trial.config.agent.model_name,
    outcome: trial.outcome,
    rewards: trial.outcome === "graded" ? (trial.verifier_result?.rewards ?? null) : null,
    failure_cause: trial.failure_cause,
    exception_info: exceptionOf(trial),
    earlier_exceptions: trial.earlier_exceptions,
    verifier_mode: verifierModeOf(trial),
    seconds: phaseSeconds(trial),
    usage: agentSpend(trial),
    activity: trajectories.length > 0 ? activityOf(trajectories) : null,
    last_message: lastAnswer ? contentText(lastAnswer.message) : null,
    steps: stepFolders(trial).map(({ step }, index) => {
      const { verifier_result, exception_info } = trial.step_results?.[index] ?? trial;
      return {
        name: step,
        rewards: verifier_result?.rewards ?? null,
        exception_type: exception_info?.exception_type ?? null,
        verifier_output: verifierOutput(trial, step) ?? null,
      };
    }),
    earlier_attempts: trial.earlier_attempts,
    tamper_flags: trial.tamper_flags,
    network_refusals: trial.network_refusals,
    warnings: [...trial.warnings, ...problems],
  };
  return { details, trajectories, verdict: verdictOf(trial) };
}

/** Indented, so that nothing from a sandbox can pass for Harbor's own words. */
function excerpt(text: string, keep: "start" | "end", count = TAIL_LINES): string {
  const lines = text.trimEnd().split(/\r?\n/);
  const cut = lines.length > count ? [`… ${plural(lines.length - count, "more line")}`] : [];
  const kept = keep === "end" ? [...cut, ...lines.slice(-count)] : [...lines.slice(0, count), ...cut];
  return kept.map((line) => `    ${firstLine(line, 400)}`).join("\n");
}

function stepText(step: TrajectoryStep): string {
  const part = (text: string) => text.trim() && excerpt(text, "start");
  const context = step.metrics?.prompt_tokens ? `, ${step.metrics.prompt_tokens} tokens of context` : "";
  return [
    `  ${step.step_id}. ${step.source}${step.is_copied_context ? ", copied" : ""}${context}`,
    part(contentText(step.message)),
    ...(step.tool_calls ?? []).map((call) => part(`→ ${call.function_name} ${JSON.stringify(call.arguments)}`)),
    ...(step.observation?.results ?? []).map(({ content }) => content && part(`← ${contentText(content)}`)),
  ]
    .filter(Boolean)
    .join("\n");
}

const trajectoryText = ({ file, role, trajectory }: TrialTrajectory) =>
  [`Trajectory (${role}) in ${firstLine(file)}:`, ...trajectory.steps.map(stepText)].join("\n");

const PHASE_NAMES = {
  environment_setup: "sandbox",
  agent_setup: "set-up",
  agent_execution: "agent",
  verifier: "verifier",
  total: "in all",
};

export function trialText(
  { details, trajectories, verdict }: Awaited<ReturnType<typeof readTrialDetails>>,
  inFull: boolean,
) {
  const { activity, exception_info, seconds, steps } = details;
  const counts = (table: Record<string, number>) =>
    someNames(Object.entries(table).map(([name, count]) => `${name} ×${count}`));
  const times = Object.entries(PHASE_NAMES).flatMap(([phase, name]) => {
    const time = seconds[phase as keyof typeof seconds];
    return time === null ? [] : `${name} ${duration(1000 * time)}`;
  });
  const facts: [string, string | false | null | undefined][] = [
    ["Task", details.task_name],
    ["Agent", `${details.agent} ${details.agent_version}${details.model ? ` with ${details.model}` : ""}`],
    ["Result", `${verdict} ${MEANINGS[details.outcome]}`],
    ["Cause", details.failure_cause],
    ...steps.map(({ name, rewards, exception_type }): [string, string | false] => [
      `Step ${name}`,
      name !== null &&
        [
          rewards
            ? Object.entries(rewards)
                .map(([key, value]) => `${key}=${value}`)
                .join(" ")
            : "no reward",
          exception_type && `(${exception_type})`,
        ]
          .filter(Boolean)
          .join(" "),
    ]),
    ["Verifier", details.verifier_mode],
    ["Time", times.join(", ")],
    ["Tokens", spendLine({ stats: { ...details.usage, cost_is_partial: false } })?.replace("Tokens: ", "")],
    [
      "Work",
      activity &&
        [
          plural(activity.n_steps, "step"),
          plural(activity.n_tool_calls, "tool call"),
          activity.n_subagents > 0 && plural(activity.n_subagents, "sub-agent"),
        ]
          .filter(Boolean)
          .join(", "),
    ],
    ["Tools", activity && counts(activity.tools)],
    [
      "Context",
      activity?.peak_context_tokens != null &&
        `at most ${activity.peak_context_tokens} tokens${activity.n_context_changes > 0 ? `, summarised or cut ${plural(activity.n_context_changes, "time")}` : ""}`,
    ],
    [
      "Earlier tries",
      details.earlier_attempts.map((each) => `${each.outcome} (${each.exception_type ?? "cut off"})`).join(", "),
    ],
    ["Refused", counts(details.network_refusals)],
    ...details.tamper_flags.map(({ kind, detail }): [string, string] => [
      "Tamper flag",
      firstLine(`${kind}: ${detail}`),
    ]),
    ...details.warnings.map((warning): [string, string] => ["Warning", firstLine(warning)]),
    ["Files", shortPath(details.dir)],
  ];
  const exceptions = [...details.earlier_exceptions, ...(exception_info ? [exception_info] : [])];
  const paragraphs = [
    formatTable(
      ["Trial", details.trial_name],
      facts.flatMap(([name, text]) => (text ? [[name, text]] : [])),
    ),
    ...exceptions.map((each) => `${firstLine(each.exception_type)}:\n${excerpt(each.exception_message, "start")}`),
    ...(inFull
      ? trajectories.map(trajectoryText)
      : [details.last_message && `The agent's last message:\n${excerpt(details.last_message, "start")}`]),
    ...steps.map(
      ({ name, verifier_output: output }) =>
        output?.trim() &&
        `The verifier's output${name === null ? "" : ` in ${firstLine(name)}`}:\n${excerpt(output, "end")}`,
    ),
  ];
  return printable(paragraphs.filter(Boolean).join("\n\n"));
}
