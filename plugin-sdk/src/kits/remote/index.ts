// Runs an environment in a worker at the far end of a shell, such as an SSH session or a Slurm step.
export { serveEnvironments } from "./far/worker.ts";
export { openPool, type PoolHost } from "./near/pool.ts";
export { imagesThrough, type RemoteShell, type Worker, type WorkerSettings, workerStarter } from "./near/worker.ts";
