// What some tests need from the machine. They skip by name without it, except in CI, where a skip fails the run.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The checkout's root, with a trailing slash. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Real public files, which are not part of the repository. Tests that read them may skip even in CI. */
export const sharedDir = `${root}../shared`;
export const hasShared = existsSync(`${sharedDir}/corpus`);

/** The engine that `test/engine/docker` started. Tests never use any other, so they cannot disturb a real one. */
export const dockerHost = process.env.HARBOR_TEST_DOCKER_HOST;

/** Images that the test engine holds. Neither has Node. */
export const IMAGES = { debian: "harbor-test/base:bookworm", busybox: "harbor-test/busybox:1" };

/** Holds the same two images as `debian.tar` and `busybox.tar`, each a plain root file system. */
export const imageDir = process.env.HARBOR_TEST_IMAGE_DIR;

/** Set by `npm run test:agents` and `test:all`. It adds the rest of each matrix, for which CI has no time. */
export const exhaustive = process.env.HARBOR_TEST_AGENTS === "all";

export const hasProgram = (name) => spawnSync("sh", ["-c", 'command -v "$0"', name]).status === 0;

export const hasNamespaces = spawnSync("unshare", ["--user", "--map-root-user", "--mount", "true"]).status === 0;

/** Where `.ci/run` put the programs of `.ci/conda-packages`. They are kept off `PATH`, where they would hide the system's. */
export const toolsDir = process.env.HARBOR_TEST_TOOLS;

/** For the programs in `toolsDir` that Harbor itself looks for. */
export const pathWithTools = [process.env.PATH, toolsDir].filter(Boolean).join(":");
export const hasCompose = spawnSync("docker-compose", ["version"], { env: { PATH: pathWithTools } }).status === 0;
