import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dockerHost, hasProgram, IMAGES } from "../../../test/support/needs.ts";
import { folder, run, unique } from "./support.ts";

/** A program that attaches its own streams to a shell in a new sandbox, and ends with that shell's status. */
async function attachingProgram() {
  const dir = folder();
  const contents = `
    import plugin from "../src/index.ts";
    async function main() {
      const { docker } = plugin.environments;
      const context = { cacheDir: "${dir}", env: { DOCKER_HOST: "${dockerHost}" }, log: console };
      const environment = await docker.create(docker.options.parse({}), context);
      const { signal } = new AbortController();
      const spec = {
        task: { definition: { environment: {} } }, image: { type: "prebuilt", reference: "${IMAGES.busybox}" },
        network: { mode: "no-network" }, resources: {}, workdir: "/app", env: { WORD: "hello" },
      };
      const image = await environment.prepare({ spec, signal });
      const sandbox = await environment.start({ spec, image, packs: [], owner: { jobId: "${unique()}", runner: "" }, signal });
      process.exitCode = await sandbox.attach({ argv: ["sh"] }).finally(() => sandbox.stop({ signal }));
    }
    main();`;
  const outfile = join(dir, "attach.cjs");
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, bundle: true, platform: "node", target: "node20", external: ["*.node"] });
  return outfile;
}

function converse(program, ...args) {
  const child = spawn(program, args);
  onTestFinished(() => void child.stdin.end());
  const heard = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (chunk) => {
      heard[name] += chunk;
    });
  return { stdin: child.stdin, heard, status: once(child, "close").then(([status]) => status) };
}

describe.skipIf(!dockerHost)("attaching to a container on a Docker engine", () => {
  test.skipIf(!hasProgram("script"))("gives a terminal that follows the user's size", async () => {
    const command = `tty; stty rows 31 cols 97; exec ${process.execPath} ${await attachingProgram()}`;
    const { stdin, heard, status } = converse("script", "-qec", command, "/dev/null");
    const ask = (line, answer) =>
      vi.waitFor(
        () => {
          stdin.write(`${line}\n`);
          expect(heard.stdout).toContain(answer);
        },
        { timeout: 60_000, interval: 200 },
      );
    await ask("echo $WORD $PWD $(stty size)", "hello /app 31 97");
    await run("stty", ["-F", /\/dev\/\S+/.exec(heard.stdout)[0], "rows", "40", "cols", "120"]);
    await ask("stty size", "40 120");
    stdin.write("exit 5\n");
    expect(await status).toBe(5);
  });

  test("works on plain streams", async () => {
    const { stdin, heard, status } = converse(process.execPath, "--no-deprecation", await attachingProgram());
    stdin.end("echo $WORD; echo err >&2; false");
    expect(await status).toBe(1);
    expect(heard).toEqual({ stdout: "hello\n", stderr: "err\n" });
  });
});
