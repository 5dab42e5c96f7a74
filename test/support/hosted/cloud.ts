// What the stand-ins for vendors' APIs share: images, and sandboxes that really run, in the native sandbox.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { posix } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { extract } from "../../../plugin-sdk/node_modules/tar-stream/index.js";
import { quote } from "../../../plugin-sdk/src/index.ts";
import { harnessOf } from "../../../plugins/env-native/test/support.ts";
import { hasNamespaces, IMAGES, imageDir } from "../needs.ts";
import { engineSocket } from "./engine-socket.ts";
import { settingsRegistry } from "./registry.ts";

/** True only in a `*.offline.test.ts` that did get a network of its own. */
export const canStandIn =
  process.env.HARBOR_TEST_OFFLINE === "1" &&
  Object.keys(networkInterfaces()).join() === "lo" &&
  hasNamespaces &&
  Boolean(imageDir);

const PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
const isDockerImage = (reference) => /dind/.test(reference);

/** The host's programs stand in for Debian, which is slow to unpack, and for Docker's own image. */
function rootfsOf(reference) {
  if (reference.endsWith(IMAGES.busybox)) return `${imageDir}/busybox.tar`;
  if (reference.endsWith(IMAGES.debian) || isDockerImage(reference)) return "host";
  throw new Error(`pull access denied for ${reference}, repository does not exist`);
}

/** `[keyword, text]` for each instruction. */
export const stepsOf = (dockerfile) =>
  [...dockerfile.replaceAll("\\\n", "").matchAll(/^(\w+) +(.*)/gm)].map(([, keyword, text]) => [keyword, text]);

/** The files of a tar, gzipped or not, by path. */
export async function filesOfTar(bytes) {
  const files = {};
  const tar = Readable.from([bytes]);
  for await (const entry of (bytes[0] === 0x1f ? tar.pipe(createGunzip()) : tar).pipe(extract())) {
    const content = await buffer(entry);
    if (entry.header.type === "file") files[posix.normalize(entry.header.name)] = content;
  }
  return files;
}

function hostPidIn(namespace) {
  const isInside = (pid) => {
    try {
      return readlinkSync(`/proc/${pid}/ns/pid`) === namespace;
    } catch {
      return false;
    }
  };
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && isInside(name));
  return pids.find((pid) => /^NSpid:.*\t1$/m.test(statusOf(pid)));
}

function statusOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/status`, "utf8");
  } catch {
    return "";
  }
}

/** Starts a process from outside, as a vendor's daemon would. A time limit kills its group. */
function execIn(pid, argv, { input, env = {}, cwd = "/", uid = 0, timeoutMs, onOutput } = {}) {
  const enter = [`--target=${pid}`, "--user", "--mount", "--pid", "--net", "--ipc", "--uts", `--wdns=${cwd}`];
  const child = spawn("nsenter", [...enter, `--setuid=${uid}`, `--setgid=${uid}`, ...argv], {
    env: { PATH, HOME: uid ? "/home/user" : "/root", ...env },
    stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
    detached: true,
  });
  child.stdin?.on("error", () => {}).end(input);
  const output = { stdout: [], stderr: [] };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (chunk) => {
      output[name].push(chunk);
      onOutput?.(name, chunk);
    });
  let timedOut = false;
  const expire = () => {
    timedOut = true;
    if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
  };
  const timer = timeoutMs ? setTimeout(expire, timeoutMs) : undefined;
  return new Promise((resolve) =>
    child.on("close", (code) => {
      clearTimeout(timer);
      const [stdout, stderr] = [output.stdout, output.stderr].map((chunks) => Buffer.concat(chunks).toString());
      resolve({ exitCode: code ?? 137, stdout, stderr, timedOut });
    }),
  );
}

/** A builder for the simplest form of each instruction. Like most vendors, it keeps the files and drops the settings. */
async function replay(sandbox, { steps, files = {} }) {
  const settings = { env: {}, cwd: "/", user: "0" };
  for (const [keyword, text] of steps) {
    const [first, second] = text.split(keyword === "COPY" ? " " : /=(.*)/s);
    if (keyword === "USER") settings.user = text;
    else if (keyword === "ENV" || keyword === "ARG") settings.env[first] = second ?? "";
    else if (keyword === "WORKDIR") {
      settings.cwd = posix.resolve(settings.cwd, text);
      await sandbox.sh(`mkdir -p ${quote(settings.cwd)}`);
    } else if (keyword === "COPY") {
      if (!files[first]) throw new Error(`COPY failed: ${first} is not in the build context`);
      await sandbox.upload([
        { type: "file", path: posix.resolve(settings.cwd, second), mode: 0o644, content: files[first] },
      ]);
    } else if (keyword === "RUN") {
      const { exitCode, stderr } = await sandbox.sh(text, settings);
      if (exitCode !== 0) throw new Error(`The command '${text}' returned a non-zero code: ${exitCode}. ${stderr}`);
    }
  }
}

/** An image is `{ from, steps, files }`, and is built afresh in each sandbox. */
export function standInCloud() {
  const harnesses = new Map();
  const engine = engineSocket();
  let registry: ReturnType<typeof settingsRegistry> | undefined;
  const cloud = {
    /** Where images' settings are looked up. */
    registry() {
      registry ??= settingsRegistry();
      return registry;
    },
    /** By id, those that have ended too. */
    boxes: new Map(),
    /** Every command line that the vendor would have logged. */
    commandLines: [],
    builds: 0,
    /** How many sandboxes may live at once. A stand-in checks `isFull`. */
    quota: Number.POSITIVE_INFINITY,
    live: () => [...cloud.boxes.values()].filter((box) => !box.endedBy),
    isFull: () => cloud.live().length >= cloud.quota,

    /** Rejects with the builder's message. */
    async build({ dockerfile, from, steps, files }) {
      cloud.builds++;
      const all = dockerfile ? stepsOf(dockerfile) : [["FROM", from], ...steps];
      const image = { from: all.findLast(([keyword]) => keyword === "FROM")[1], steps: all, files };
      await (await boot(image))[Symbol.asyncDispose]();
      return image;
    },

    /** `details` are the stand-in's own, such as the request's body. No sandbox has a network, whatever was asked. */
    async create({ image, labels = {}, lifetimeMs, id = randomUUID(), ...details }) {
      let [pid, timer] = [];
      const box = {
        ...details,
        id,
        labels,
        /** `api`, `expiry`, or whatever a test gave to `end`. */
        endedBy: undefined,
        /** Resolves with `{ exitCode, stdout, stderr, timedOut }`. */
        exec(command, options) {
          cloud.commandLines.push(command);
          return execIn(pid, ["/bin/sh", "-c", command], options);
        },
        async write(path, input, uid = 0) {
          const { exitCode, stderr } = await execIn(pid, ["/bin/sh", "-c", 'exec cat >"$0"', path], { input, uid });
          if (exitCode !== 0) throw new Error(stderr);
        },
        read: (path) => readFile(`/proc/${pid}/root${path}`),
        expireIn(ms) {
          clearTimeout(timer);
          if (ms) timer = setTimeout(() => box.end("expiry"), ms).unref();
        },
        async end(reason = "api") {
          clearTimeout(timer);
          box.endedBy ??= reason;
          box.stopped ??= booting.then(
            (sandbox) => sandbox[Symbol.asyncDispose](),
            () => {},
          );
          await box.stopped;
        },
      };
      const booting = boot(image);
      cloud.boxes.set(id, box);
      pid = hostPidIn((await (await booting).sh("readlink /proc/self/ns/pid")).stdout.trim());
      box.expireIn(lifetimeMs);
      return box;
    },

    async [Symbol.asyncDispose]() {
      await Promise.allSettled([...cloud.boxes.values()].map((box) => box.end()));
      for (const harness of harnesses.values()) await harness[Symbol.asyncDispose]();
      engine.close();
      (await registry)?.close();
    },
  };

  async function boot({ from, steps = [], files }) {
    const rootfs = rootfsOf(from);
    if (!harnesses.has(rootfs)) harnesses.set(rootfs, harnessOf({ rootfs }));
    const mounts = isDockerImage(from) ? [{ type: "bind", source: await engine.folder(), target: "/engine" }] : [];
    const sandbox = await harnesses.get(rootfs).start({ workdir: "/", mounts });
    try {
      if (mounts.length > 0) await sandbox.sh("mkdir -p /var/run; ln -s /engine/docker.sock /var/run/docker.sock");
      await replay(sandbox, { steps, files });
      return sandbox;
    } catch (error) {
      await sandbox[Symbol.asyncDispose]();
      throw error;
    }
  }

  return cloud;
}
