// How each agent is told to run a command, and to stop.
import { newId, type Prompt, type ReplyPart, type Tool, text, textOf } from "../conversation.ts";
import { type Json, object, objects, strings } from "../json.ts";

/** Best first. */
const SHELL_TOOLS = [
  "bash",
  "exec_command",
  "run_shell_command",
  "shell_command",
  "shell",
  "run_commands",
  "execute_bash",
  "execute_command",
  "run_terminal_cmd",
  "run_terminal_command",
  "run_command",
  "terminal",
  "exec",
];
const COMMAND_FIELDS = ["command", "cmd", "commands", "script"];
/** Agents that have one of these do not stop at plain text. */
const FINISH_TOOLS = ["submit_and_exit", "attempt_completion", "task_done", "finish", "submit"];

/** The simplest value that a schema allows, with `words` for its texts. A tool's number is most often a timeout. */
export function example(schema: Json, words: string, number = 60): unknown {
  const [alternative] = objects(schema.anyOf ?? schema.oneOf);
  if (alternative) return example(alternative, words, number);
  if (Array.isArray(schema.enum)) return schema.enum[0];
  const [type] = strings(schema.type);
  if (schema.default !== undefined && type !== "string") return schema.default;
  if (type === "string") return words.padEnd(Math.min(Number(schema.minLength) || 0, 1000), ".");
  if (type === "number" || type === "integer") return schema.minimum ?? number;
  if (type === "boolean") return false;
  if (type === "array") return [];
  const properties = object(schema.properties);
  return Object.fromEntries(
    strings(schema.required).map((name) => [name, example(object(properties[name]), words, number)]),
  );
}

function findTool(tools: readonly Tool[], names: readonly string[]) {
  // Some agents put the name of an extension first, as in `developer__shell`.
  const named = (name: string) => tools.filter((tool) => tool.name.toLowerCase().split("__").at(-1) === name);
  return names.flatMap(named)[0];
}

const callTo = ({ name, namespace, freeform }: Tool, input: string): ReplyPart => ({
  type: "call",
  id: newId("call"),
  name,
  namespace,
  freeform,
  input,
});

const opening = ({ system, messages }: Prompt) => system + textOf(messages[0]?.parts ?? []);

/** Claude Code leaves its tools in place when it asks for a summary, and forbids them in words. */
export const offersTools = ({ tools, toolChoice, messages }: Prompt) =>
  tools.length > 0 && toolChoice !== "none" && !textOf(messages.at(-1)?.parts ?? []).includes("Respond with TEXT ONLY");

/** Terminus offers no tools: it asks for keystrokes in the text of the answer. */
export const typesKeystrokes = (prompt: Prompt) =>
  prompt.tools.length === 0 && ["keystrokes", "task_complete"].every((word) => opening(prompt).includes(word));

function keystrokes(prompt: Prompt, analysis: string, command?: string) {
  const done = command === undefined;
  if (!opening(prompt).includes("<keystrokes")) {
    const commands = done ? [] : [{ keystrokes: `${command}\n`, duration: 1 }];
    return text(JSON.stringify({ analysis, plan: analysis, commands, task_complete: done }));
  }
  const commands = done ? "" : `<keystrokes duration="1">${command}\n</keystrokes>`;
  const fields = { analysis, plan: analysis, commands, task_complete: done };
  const elements = Object.entries(fields).map(([name, value]) => `<${name}>${value}</${name}>`);
  return text(`<response>${elements.join("\n")}</response>`);
}

/** Undefined when the agent offers no way to run a command. */
export function runCommand(prompt: Prompt, command: string): ReplyPart[] | undefined {
  if (typesKeystrokes(prompt)) return [keystrokes(prompt, "Run the next command.", command)];
  const fieldOf = ({ schema }: Tool) => COMMAND_FIELDS.find((name) => name in object(schema.properties));
  const tool =
    findTool(prompt.tools, SHELL_TOOLS) ??
    prompt.tools.find((each) => /shell|bash|command/i.test(each.name) && fieldOf(each));
  if (!tool) return undefined;
  // Codex's `exec` takes JavaScript, from which the shell is one of several functions.
  if (tool.freeform)
    return [callTo(tool, `text(JSON.stringify(await tools.exec_command(${JSON.stringify({ cmd: command })})))`)];
  const field = fieldOf(tool) ?? "command";
  const isList = strings(object(object(tool.schema.properties)[field]).type)[0] === "array";
  const list = field === "commands" ? [command] : ["bash", "-lc", command];
  const input = { ...object(example(tool.schema, "Run a scripted command")), [field]: isList ? list : command };
  return [callTo(tool, JSON.stringify(input))];
}

export function endTurn(prompt: Prompt, words: string): ReplyPart[] {
  if (typesKeystrokes(prompt)) return [keystrokes(prompt, words)];
  // mini-swe-agent stops when a command prints this.
  const marker = "COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT";
  if (opening(prompt).includes(marker)) return [text(words), ...(runCommand(prompt, `echo ${marker}`) ?? [])];
  const tool = findTool(prompt.tools, FINISH_TOOLS);
  if (!tool) return [text(words)];
  // Cline wants a summary of ten characters or more.
  return [text(words), callTo(tool, JSON.stringify(example(tool.schema, words.padEnd(10, "."))))];
}
