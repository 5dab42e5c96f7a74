// `harbor view` and a real browser, for the tests and the benchmark.
import { execFileSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright-core";

const bin = fileURLToPath(new URL("../../bin/harbor.js", import.meta.url));

/** Playwright's own flags turn off the browser's background traffic, and no name but localhost resolves. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });

/** Starts the viewer in a project's folder, on any free port. */
export async function startViewer({ dir, env }, args = []) {
  const options = { cwd: dir, env, extendEnv: false, reject: false, buffer: false };
  const viewer = execa(process.execPath, [bin, "view", "--port", "0", ...args], options);
  const complaints = text(viewer.stderr);
  const link = await new Promise((resolve, reject) => {
    viewer.stdout.on("data", (chunk) => resolve(/http:\S+/.exec(chunk)?.[0]));
    complaints.then((said) => reject(new Error(`The viewer ended: ${said}`)));
  });
  const url = new URL(link).origin;
  async function stop() {
    viewer.kill("SIGINT");
    return { exitCode: (await viewer).exitCode, stderr: await complaints };
  }
  const get = (name, query = {}) => fetch(`${url}/api/${name}?${new URLSearchParams(query)}`);
  return {
    url,
    link,
    pid: viewer.pid,
    get,
    /** The answer to a query, once the index has caught up. */
    async settled(name, query) {
      for (;;) {
        const answer = await (await get(name, query)).json();
        if (!answer.live) return answer;
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    },
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
