import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ImageSource } from "@harbor/plugin-sdk";
import { environmentHarness } from "@harbor/plugin-sdk/testing";
import { succeeds } from "../../../plugin-sdk/src/kits/namespaces/host/programs.ts";
import { keyOf } from "../../../plugin-sdk/src/kits/namespaces/host/store.ts";
import { imageDir } from "../../../test/support/needs.ts";
import { native } from "../src/index.ts";

export const busybox = `${imageDir}/busybox.tar`;
export const NO_IMAGE: ImageSource = { type: "none", key: "none" };

export const isRoot = process.geteuid?.() === 0;

/** No engine answers here, unless a test names the test engine. */
const env = { PATH: process.env.PATH, DOCKER_HOST: "unix:///nonexistent/docker.sock" };

export function harnessOf(options = {}, context = {}, variables = {}) {
  const harness = environmentHarness({
    provider: native,
    options,
    image: NO_IMAGE,
    context: { env: { ...env, ...variables }, ...context },
  });
  const dispose = async () => {
    // Only the environment can remove what its other users own.
    for (const item of (await (await harness.environment()).cached?.()) ?? []) await item.remove();
    await harness[Symbol.asyncDispose]();
  };
  return { ...harness, [Symbol.asyncDispose]: dispose };
}

/** The processes whose command line holds a text that only one test uses. */
export const processesWith = (text: string) =>
  readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      let line = "";
      succeeds(() => {
        line = readFileSync(`/proc/${pid}/cmdline`, "utf8");
      });
      return line.includes(text);
    });

export function folderOf(files: Record<string, string | Buffer> = {}, parent = tmpdir()) {
  const dir = mkdtempSync(join(parent, "harbor-test-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  const image: ImageSource = { type: "dockerfile", key: keyOf(dir), contextDir: dir, rebuild: false };
  return { dir, image, [Symbol.dispose]: () => rmSync(dir, { recursive: true, force: true }) };
}
