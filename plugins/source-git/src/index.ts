import { posix } from "node:path";
import {
  type DatasetEntry,
  definePlugin,
  defineSource,
  type FetchedTasks,
  HarborError,
  printable,
  type SelectTasks,
  type TaskEntry,
} from "@harbor/plugin-sdk";
import {
  checkedRepoPath,
  fetchListed,
  LINK,
  linkedPath,
  onNetwork,
  parseRegistry,
  parseRepo,
  type RegistryFile,
  type Repository,
  repositories,
  SUBMODULE,
} from "@harbor/plugin-sdk/repositories";

/** The task at a path, or else the tasks directly in it. */
async function fetchFolder(repository: Repository, commit: string, given: string | null, select: SelectTasks) {
  const folder = checkedRepoPath(given ?? "tasks");
  const files = await repository.files(commit);
  const all = files.flatMap(({ path }) => (posix.basename(path) === "task.toml" ? posix.dirname(path) : []));
  const isChild = (path: string) => posix.dirname(path) === folder;
  const found = new Set(all.includes(folder) ? [folder] : all.filter(isChild));
  // In a clone these could be tasks too, and leaving one out would change the score. A submodule is refused if it is chosen.
  for (const { path, mode } of found.has(folder) ? [] : files.filter(({ path }) => isChild(path) || path === folder)) {
    const target = mode === LINK && isChild(path) && linkedPath(path, await repository.read(commit, path));
    if (target && all.includes(target)) found.add(target);
    if (mode === SUBMODULE) found.add(path);
  }
  if (found.size === 0) {
    const others = [...new Set(all.map((path) => `-p ${posix.dirname(path)}`))].slice(0, 5);
    throw new HarborError("NO_TASKS", `${repository.url} has no tasks in ${folder}.`, {
      hint: all.length > 0 ? printable(`Try ${others.join(", or ")}`) : "It has no task.toml at all; check the ref.",
    });
  }
  const nameOf = (path: string) => (path === "." ? repository.name : posix.basename(path));
  const paths = select([...found].map((path) => ({ path, name: nameOf(path) }))).map(({ path }) => path);
  return {
    dataset: all.includes(folder) ? null : nameOf(folder === "tasks" ? "." : folder),
    dirs: await repository.checkOut(commit, paths),
    origins: paths.map((path) => ({ path, git_url: repository.url, git_commit_id: commit })),
  };
}

async function registryIn(repository: Repository, commit: string, given: string | null): Promise<RegistryFile> {
  const path = given?.endsWith(".json") ? given : posix.join(given ?? ".", "registry.json");
  const where = `${path} in ${repository.url}`;
  return {
    where,
    datasets: parseRegistry(where, await repository.read(commit, path)),
    locate: (task) =>
      task.git_url ? onNetwork(where, task) : { ...task, git_url: repository.url, git_commit_id: commit },
  };
}

export const git = defineSource({
  create(_, context) {
    const repositoryAt = repositories(context);

    async function task({ git_url, git_commit_id, path }: TaskEntry): Promise<FetchedTasks> {
      const repository = repositoryAt(git_url ?? "");
      const [commit = ""] = await repository.resolve([git_commit_id]);
      return {
        dataset: null,
        dirs: await repository.checkOut(commit, [path ?? "."]),
        pinned: { git_commit_id: commit },
      };
    }

    async function dataset(entry: DatasetEntry, select: SelectTasks): Promise<FetchedTasks> {
      const { url, ref } = parseRepo(entry.repo ?? "");
      const repository = repositoryAt(url);
      const [commit = ""] = await repository.resolve([ref ?? entry.ref]);
      const fetched: FetchedTasks = entry.name
        ? await fetchListed(
            await registryIn(repository, commit, entry.registry_path),
            { ...entry, ref: null },
            select,
            repositoryAt,
          )
        : await fetchFolder(repository, commit, entry.path, select);
      return { ...fetched, pinned: { ...fetched.pinned, repo: `${url}@${commit}`, ref: null } };
    }

    return { fetch: (entry, select) => ("repo" in entry ? dataset(entry, select) : task(entry)) };
  },
});

export default definePlugin({ sources: { git } });
