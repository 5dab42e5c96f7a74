import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, type FileChange, type SandboxInspection, type SandboxProcess } from "../../../index.ts";
import { withSecondLook } from "../../shell-sandbox/index.ts";
import type { Store } from "../host/store.ts";
import type { Overlay } from "./mounts.ts";
import { listUpper } from "./upper-listing.ts";

const SHELL = "/bin/sh";
const IDLING = "sleep 2147483647";

/** The folders of the image that merge at a name, or undefined if the image has nothing there. */
function lookUp(parents: readonly string[], name: string): string[] | undefined {
  const folders: string[] = [];
  for (const path of parents.map((parent) => join(parent, name))) {
    const stat = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    if (stat?.isDirectory()) folders.push(path);
    else if (stat) return folders.length === 0 && stat.isCharacterDevice() ? undefined : folders;
  }
  return folders.length > 0 ? folders : undefined;
}

function* changesIn(
  { upper, target, lower }: Overlay,
  types: Map<string, unknown>,
  view: string,
): Generator<FileChange> {
  const imageFolders = new Map([[upper, lower]]);
  for (const [file, type] of types) {
    if (!file.startsWith(`${upper}/`)) continue;
    const path = join(target, file.slice(upper.length));
    const folders = lookUp(imageFolders.get(dirname(file)) ?? [], basename(file));
    // The only device that a sandbox can make is the overlay's mark for a deleted file.
    yield { path, change: type === "c" ? "deleted" : folders ? "modified" : "added" };
    if (type !== "d" || !folders?.length) continue;
    imageFolders.set(file, folders);

    // A folder that was removed and made again hides all that the image has in it, so one name tells.
    const names = new Set(folders.flatMap((folder) => attempt(() => readdirSync(folder)) ?? []));
    const isUntouched = (name: string) => !types.has(`${file}/${name}`) && lookUp(folders, name) !== undefined;
    const sample = [...names].find(isUntouched);
    if (!sample || !attempt(() => !lstatSync(join(view, path, sample), { throwIfNoEntry: false }))) continue;
    for (const name of [...names].filter(isUntouched)) yield { path: join(path, name), change: "deleted" };
  }
}

function processesIn(procDir: string, initPid: string): SandboxProcess[] {
  const read = (pid: string) => {
    const [, name, rest = ""] = /\((.*)\) (.*)/s.exec(readFileSync(join(procDir, pid, "stat"), "utf8")) ?? [];
    const { 0: state, 1: parent = "", 3: session, 17: threads, 19: startedAt } = rest.split(" ");
    // A process whose first thread has ended looks like a zombie, and still runs.
    if (state === "Z" && threads === "1") return [];
    const command = readFileSync(join(procDir, pid, "cmdline"), "utf8")
      .replaceAll("\0", " ")
      .trim();
    return [
      {
        pid,
        parent,
        session,
        startedAt: Number(startedAt),
        id: `${pid}:${startedAt}`,
        command: command || `[${name}]`,
      },
    ];
  };
  const all = readdirSync(procDir).flatMap((pid) => (/^\d+$/.test(pid) && attempt(() => read(pid))) || []);
  // Nothing that starts inside has a parent outside, and every command leaves PID 1's session.
  // A shell can be made to fork, so of PID 1's subshells only the first, from which it serves, is ours.
  const [serving] = all
    .filter(({ parent, session, command }) => parent === initPid && session === "1" && command === SHELL)
    .sort((a, b) => a.startedAt - b.startedAt);
  const shells = new Set([initPid, serving?.pid, ...all.filter(({ parent }) => parent === "0").map(({ pid }) => pid)]);
  return all
    .filter(({ pid, parent, command }) => !shells.has(pid) && !(shells.has(parent) && command === IDLING))
    .map(({ id, command }) => ({ id, command }));
}

/** `view` is the sandbox's tree as its supervisor sees it, where nothing inside can mount or change root. */
export function inspectionOf(
  store: Store,
  overlays: readonly Overlay[],
  view: () => string,
  initPid: string,
): SandboxInspection {
  return {
    async changes(signal) {
      const types = await listUpper(
        store,
        overlays.map(({ upper }) => upper),
        signal,
      );
      const located = (dir: string) => (dir.startsWith("/") ? dir : store.path(dir));
      return overlays.flatMap((overlay) => [
        ...changesIn({ ...overlay, lower: overlay.lower.map(located) }, types, view()),
      ]);
    },
    processes: () => withSecondLook(async () => processesIn(`${view()}/proc`, initPid)),
  };
}
