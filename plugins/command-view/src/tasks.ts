import { join, posix } from "node:path";
import { type Harbor, isTable, messageOf, readText } from "@harbor/plugin-sdk";
import { readToml } from "@harbor/plugin-sdk/files";
import { checkPlain, stampOf } from "./disk/files.ts";
import type { Folders } from "./disk/folders.ts";
import { type Labels, labelsOf } from "./jobs/row.ts";

interface Card {
  id: string;
  name: string;
  description: string;
  labels: Labels;
  problem?: string;
}

/** From `task.toml` alone, since loading a task hashes all its files. */
function readCard(id: string, path: string): Card {
  const card = { id, name: posix.basename(id), description: "", labels: [] };
  try {
    checkPlain(path);
    const { task, metadata } = readToml(readText(path));
    const { name, description } = isTable(task) ? task : ({} as Record<string, unknown>);
    return {
      id,
      name: typeof name === "string" ? name : card.name,
      description: typeof description === "string" ? description : "",
      labels: isTable(metadata) ? labelsOf(metadata) : [],
    };
  } catch (error) {
    return { ...card, problem: messageOf(error) };
  }
}

export function taskShelf(harbor: Harbor, folders: Folders) {
  const kept = new Map<string, { path: string; stamp: string; card: Card }>();

  function card(id: string): Card {
    const last = kept.get(id);
    const path = last?.path ?? join(folders.pathOf(id, "task"), "task.toml");
    const stamp = stampOf(path);
    const fresh = last?.stamp === stamp ? last.card : readCard(id, path);
    kept.set(id, { path, stamp, card: fresh });
    return fresh;
  }

  const cards = () => folders.list("task").map(card);

  /** Refuses a task whose settings or instructions are links, since loading follows them. */
  async function load(id: string) {
    const dir = folders.pathOf(id, "task");
    folders.pathOf(`${id}/task.toml`);
    const task = await harbor.loadTask(dir);
    for (const { name } of task.steps) folders.pathOf(posix.join(id, name ? `steps/${name}` : "", "instruction.md"));
    return task;
  }

  async function detail(id: string) {
    const known = card(id);
    try {
      const { digest, definition, steps, warnings } = await load(id);
      const shownSteps = steps.map(({ name, instruction, agent, verifier }) => ({
        ...{ name, instruction },
        agentTimeoutSec: agent.timeout_sec,
        verifierTimeoutSec: verifier.timeout_sec,
        verifierMode: verifier.environment_mode,
      }));
      const { docker_image: image, network_mode: network } = definition.environment;
      return {
        ...known,
        loaded: { digest, version: definition.task?.version, image, network, warnings, steps: shownSteps },
      };
    } catch (error) {
      return { ...known, problem: messageOf(error), loaded: undefined };
    }
  }

  return { cards, load, detail, idOf: (name: string) => cards().find((each) => each.name === name)?.id };
}
