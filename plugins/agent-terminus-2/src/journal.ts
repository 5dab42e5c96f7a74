import { randomUUID } from "node:crypto";
import {
  type AgentTrial,
  ATIF_VERSION,
  type ModelAnswer,
  type Trajectory,
  type TrajectoryStep,
} from "@harbor/plugin-sdk";
import type { Options } from "./options.ts";
import type { Reply } from "./reply.ts";

type Step = Omit<TrajectoryStep, "step_id">;

/** A call that served a summary. */
export interface SideCall {
  question: string;
  answer: ModelAnswer;
}

const fileOf = (part: number) => `trajectory.cont-${part}.json`;

/** The loop's trajectory, in which keystrokes are tool calls. */
export class Journal {
  readonly #trial: AgentTrial;
  readonly #agent: Trajectory["agent"];
  readonly #config: Options["trajectory_config"];
  readonly #sessionId = randomUUID();
  /** One for each file. There is more than one only under `linear_history`. */
  readonly #parts: Step[][] = [[]];
  readonly #sideCalls: Trajectory[] = [];
  #calls = 0;

  constructor(trial: AgentTrial, agent: Trajectory["agent"], config: Options["trajectory_config"]) {
    this.#trial = trial;
    this.#agent = agent;
    this.#config = config;
  }

  #document(steps: readonly Step[]): Trajectory {
    const numbered = steps.map((step, index) => ({ step_id: index + 1, ...step }));
    return { schema_version: ATIF_VERSION, session_id: this.#sessionId, agent: this.#agent, steps: numbered };
  }

  #part(index: number): Trajectory {
    return {
      ...this.#document(this.#parts[index] ?? []),
      continued_trajectory_ref: index + 1 < this.#parts.length ? fileOf(index + 1) : undefined,
      subagent_trajectories: index === 0 && this.#sideCalls.length > 0 ? this.#sideCalls : undefined,
    };
  }

  #save() {
    this.#trial.model?.replaceTrajectory?.(() => this.#part(0));
    for (let index = Math.max(1, this.#parts.length - 2); index < this.#parts.length; index++)
      this.#trial.logs.write(fileOf(index), JSON.stringify(this.#part(index), null, 2));
  }

  #add(step: Step, part = this.#parts.at(-1)) {
    const stamped = { timestamp: new Date().toISOString(), ...step };
    part?.push(stamped);
    this.#save();
    return stamped;
  }

  #answerStep({ text, reasoning, metrics }: ModelAnswer): Step {
    return { source: "agent", message: text, reasoning_content: reasoning || undefined, metrics, llm_call_count: 1 };
  }

  told(message: string, copied = false) {
    this.#add({ source: "user", message, is_copied_context: copied || undefined });
  }

  /** Recorded before its commands run, so that a timeout keeps it. Returns what takes the observation. */
  replied(answer: ModelAnswer, reply: Reply | undefined) {
    const step = this.#answerStep(answer);
    if (reply && !this.#config.raw_content) {
      const call = (function_name: string, input: Record<string, unknown>) => ({
        tool_call_id: `call_${++this.#calls}`,
        function_name,
        arguments: input,
      });
      step.message = `Analysis: ${reply.analysis}\nPlan: ${reply.plan}`;
      step.tool_calls = [
        ...reply.commands.map(({ keystrokes, durationSec }) =>
          call("bash_command", { keystrokes, duration: durationSec }),
        ),
        ...(reply.complete ? [call("mark_task_complete", {})] : []),
      ];
    }
    const added = this.#add(step);
    return (content: string) => {
      // One screen answers all of a turn's commands.
      const source_call_id = added.tool_calls?.length === 1 ? added.tool_calls[0]?.tool_call_id : undefined;
      added.observation = { results: [{ source_call_id, content }] };
      this.#save();
    };
  }

  summarised(calls: readonly SideCall[], context: string) {
    const embedded = calls.map(({ question, answer }) => ({
      ...this.#document([{ source: "user", message: question }, this.#answerStep(answer)]),
      trajectory_id: randomUUID(),
      extra: { role: "side_call" },
    }));
    this.#sideCalls.push(...embedded);
    const subagent_trajectory_ref = embedded.map(({ trajectory_id }) => ({ trajectory_id }));
    const step: Step = {
      source: "system",
      message: "The context was replaced by a summary.",
      observation: { results: [{ content: context, subagent_trajectory_ref }] },
      extra: { context_management: { type: "compaction", boundary: "replace" } },
    };
    // The first file holds the calls behind every summary, so it names them all.
    this.#add(step, this.#parts[0]);
    if (!this.#config.linear_history) return;
    this.#parts.push([]);
    this.told(context, true);
  }
}
