// Choosing tasks from an adapter, as `run` and `verify` both do.
import { resolve } from "node:path";
import {
  type Adapter,
  type CommandContext,
  didYouMean,
  flag,
  type GeneratedTask,
  HarborError,
} from "@harbor/plugin-sdk";
import { positiveCount } from "@harbor/plugin-sdk/review";

export const NAME_ARGUMENT = { "<name>": "The adapter. `harbor adapter list` shows them." };

export const generateFlags = {
  source: flag.text("--source <path>", "The benchmark's data. Default: download the original."),
  split: flag.text("--split <name>", "Which part of it. Default: the adapter's first."),
  limit: flag.number("-l, --limit <count>", "Only the first tasks."),
  taskIds: flag.list("--task-ids <ids>", "Only these, by our ids or the benchmark's, with commas between."),
  image: flag.text("--image <name>", "An image that has all that the tasks need, in place of the adapter's."),
  options: flag.kwargs("--dk, --dataset-kwarg <name=value>", "An option of the adapter."),
};

export async function* chosenTasks(
  adapter: Adapter,
  { harbor, flags, signal }: CommandContext<typeof generateFlags>,
): AsyncGenerator<GeneratedTask> {
  let room = positiveCount("--limit", flags.limit) ?? Number.POSITIVE_INFINITY;
  const unmet =
    flags.taskIds && new Set(flags.taskIds.flatMap((ids) => ids.split(",").map((id) => id.trim())).filter(Boolean));
  if (unmet?.size === 0)
    throw new HarborError("USAGE", "--task-ids names no task.", { hint: "Give an id, or leave it out." });
  const passedOver: string[] = [];
  const source = flags.source && resolve(harbor.cwd, flags.source);
  for await (const task of adapter.generate({ source, split: flags.split, image: flags.image, signal })) {
    signal.throwIfAborted();
    const ids = [task.id, task.originalId ?? task.id];
    if (unmet && ids.filter((id) => unmet.delete(id)).length === 0) {
      passedOver.push(...ids);
      continue;
    }
    yield task;
    if (--room === 0 || unmet?.size === 0) return;
  }
  const problems = [...(unmet ?? [])].map((id) => `No task has the id "${id}".${didYouMean(id, passedOver)}`);
  if (problems.length > 0)
    throw new HarborError("NO_TASKS", problems.join(" "), {
      hint: passedOver[0] ? `Check the split. Its ids are such as ${passedOver[0]}.` : "Check the split.",
    });
}
