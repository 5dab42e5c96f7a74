// From ATIF to conversations that a model can be trained on.
import type { TrajectoryStep } from "@harbor/plugin-sdk";
import { contentText, contextBoundary, type TrialTrajectory } from "@harbor/plugin-sdk/results";

/** In the shape of OpenAI's chat messages. */
export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  reasoning_content?: string;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  /** 0 for an answer that is context, and is not to be learnt. */
  weight?: 0;
}

export interface Conversation {
  step: string | null;
  source: "main" | "subagent";
  tools: Record<string, unknown>[] | undefined;
  messages: Message[];
}

const resultsText = (results: NonNullable<TrajectoryStep["observation"]>["results"]) =>
  results.flatMap(({ content }) => contentText(content) || []).join("\n");

function agentMessages(step: TrajectoryStep): Message[] {
  const [calls, results] = [step.tool_calls ?? [], step.observation?.results ?? []];
  const answer: Message = {
    role: "assistant",
    content: contentText(step.message),
    ...(step.reasoning_content && { reasoning_content: step.reasoning_content }),
    ...(calls.length > 0 && {
      tool_calls: calls.map(({ tool_call_id: id, function_name: name, arguments: input }) => ({
        id,
        type: "function",
        function: { name, arguments: JSON.stringify(input) },
      })),
    }),
    ...(step.llm_call_count === 0 && { weight: 0 }),
  };
  // Every call must have an answer.
  const answers = calls.map(({ tool_call_id }): Message => {
    const content = resultsText(results.filter(({ source_call_id }) => source_call_id === tool_call_id));
    return { role: "tool", tool_call_id, content };
  });
  // A result that names no call, such as a terminal's screen, came after them all.
  const rest = resultsText(results.filter(({ source_call_id }) => typeof source_call_id !== "string"));
  const last = answers.at(-1);
  if (last && !last.content) last.content = rest;
  else if (rest) answers.push({ role: "user", content: rest });
  return answer.content || answer.tool_calls || answer.reasoning_content ? [answer, ...answers] : answers;
}

/** Chat templates want turns to alternate, while some harnesses record one turn as several steps. */
function append(messages: Message[], next: Message) {
  const last = messages.at(-1);
  if (last?.role !== next.role || next.role === "tool" || last.weight !== next.weight) return void messages.push(next);
  const joined = (key: "content" | "reasoning_content") => [last[key], next[key]].filter(Boolean).join("\n\n");
  const reasoning_content = joined("reasoning_content");
  Object.assign(last, next, { content: joined("content") }, reasoning_content && { reasoning_content });
}

/** Adds one document's steps to the last of an agent's contexts, and starts a new one wherever a summary replaced it. */
function addSteps(contexts: Message[][], steps: readonly TrajectoryStep[]) {
  const lastAnswer = steps.findLastIndex(({ source }) => source === "agent");
  for (const [index, step] of steps.entries()) {
    const messages = contexts.at(-1) ?? [];
    // An answer that broke off was made again.
    if (step.is_copied_context || step.extra?.incomplete === true) continue;
    const observed = resultsText(step.observation?.results ?? []);
    const boundary = contextBoundary(step);
    if (boundary === "replace" && observed && index < lastAnswer) {
      const prompt = messages.filter(({ role }) => role === "system");
      contexts.push([...prompt, { role: "user", content: observed }]);
    } else if (step.source === "agent") for (const message of agentMessages(step)) append(messages, message);
    else if (boundary === undefined || boundary === "append") {
      const content = [contentText(step.message), observed].filter(Boolean).join("\n");
      // Most chat templates allow a system message only at the start.
      const opens = step.source === "system" && messages.every(({ role }) => role === "system");
      if (content) append(messages, { role: opens ? "system" : "user", content });
    }
  }
}

const isLearnt = ({ role, weight }: Message) => role === "assistant" && weight !== 0;

/**
 * One for each context of the agent and of its sub-agents, ending in an answer. Copied steps are left out, so a
 * continuation is joined to what it continues, and a sub-agent that starts from copied steps has nothing to stand on.
 */
export function conversationsOf(trajectories: readonly TrialTrajectory[], subagents: boolean): Conversation[] {
  const runs = new Map<number, { first: TrialTrajectory; contexts: Message[][] }>();
  for (const [index, document] of trajectories.entries()) {
    const { role, parent, trajectory, continues } = document;
    const standsAlone = role === "subagent" && subagents && !trajectory.steps.some((step) => step.is_copied_context);
    const run = continues
      ? runs.get(parent ?? -1)
      : role === "main" || standsAlone
        ? { first: document, contexts: [[]] }
        : undefined;
    if (!run) continue;
    runs.set(index, run);
    addSteps(run.contexts, trajectory.steps);
  }
  return [...new Set(runs.values())].flatMap(({ first, contexts }) =>
    contexts.flatMap((all): Conversation[] => {
      const messages = all.slice(0, all.findLastIndex(isLearnt) + 1);
      // An answer to nothing teaches nothing.
      if (messages.length === 0 || messages[0]?.role === "assistant") return [];
      const tools = first.trajectory.agent.tool_definitions ?? undefined;
      return [{ step: first.step, source: first.role === "main" ? "main" : "subagent", tools, messages }];
    }),
  );
}

/** One conversation for each answer, in which only that answer is learnt. */
export function* episodesOf(messages: readonly Message[]): Generator<Message[]> {
  const context: Message[] = [];
  for (const message of messages) {
    if (isLearnt(message)) yield [...context, message];
    context.push(message.role === "assistant" ? { ...message, weight: 0 } : message);
  }
}

const SPEAKERS = { system: "system", user: "human", tool: "human", assistant: "gpt" } as const;
const tagged = (tag: string, text: string) => `<${tag}>\n${text}\n</${tag}>`;

/** ShareGPT has only text, in turns that alternate, so reasoning, calls and results go in the usual tags. */
export function asShareGpt(messages: readonly Message[]) {
  const turns: { from: (typeof SPEAKERS)[Message["role"]]; value: string }[] = [];
  for (const { role, content, reasoning_content, tool_calls = [] } of messages) {
    const parts = [
      reasoning_content && tagged("think", reasoning_content),
      role === "tool" ? tagged("tool_response", content) : content,
      ...tool_calls.map(({ function: call }) =>
        tagged("tool_call", `{"name":${JSON.stringify(call.name)},"arguments":${call.arguments}}`),
      ),
    ];
    const [value, last] = [parts.filter(Boolean).join("\n"), turns.at(-1)];
    if (last?.from === SPEAKERS[role]) last.value += `\n${value}`;
    else turns.push({ from: SPEAKERS[role], value });
  }
  return turns;
}
