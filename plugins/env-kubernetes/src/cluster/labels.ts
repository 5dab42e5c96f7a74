export const MANAGED = { "app.kubernetes.io/managed-by": "harbor" };

export const LABELS = {
  /** One for each run of Harbor, which watches only its own pods. */
  watcher: "harbor/watcher",
  role: "harbor/role",
  /** `closed` on the pods that the shipped NetworkPolicy selects. */
  network: "harbor/network",
};

/** These can be longer than a label's value, and hold characters that it may not. */
export const ANNOTATIONS = {
  job: "harbor/job",
  runner: "harbor/runner",
  task: "harbor/task",
  /** What the task may use, whether or not that is enforced. Past it, an eviction is the agent's doing. */
  memory: "harbor/memory-allowance",
  "ephemeral-storage": "harbor/storage-allowance",
};

export const selectorOf = (labels: Record<string, string>) =>
  Object.entries(labels)
    .map((pair) => pair.join("="))
    .join();
