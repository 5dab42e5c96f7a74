import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import {
  acquireLock,
  HarborError,
  type PrepareRequest,
  type ProviderContext,
  type SandboxSpec,
  z,
} from "@harbor/plugin-sdk";
import { parseReference, pullOrBuildFailure } from "@harbor/plugin-sdk/images";
import type { ImageFiles } from "@harbor/plugin-sdk/namespaces";
import { execa } from "execa";
import type { ApptainerOptions } from "./index.ts";
import type { Program } from "./program.ts";

const MAGIC = { text: "SIF_MAGIC", at: 32 };
const MAX_DESCRIPTION_BYTES = 8 << 20;

/**
 * Apptainer unpacks inside a container, for which a root that lacks any capability needs a user namespace. From there it
 * has no path to Harbor's cache, so the folder is first mounted elsewhere.
 */
const ROOTS_SCRATCH = "/dev/shm";
const AS_ROOT = [
  "unshare",
  "--mount",
  "sh",
  "-c",
  `mount --bind "$0" ${ROOTS_SCRATCH} && exec unshare --user --map-root-user "$@"`,
];

/** A SIF has only root's files, so the image's `User` is left out, as Apptainer leaves it out. */
const ociConfigSchema = z
  .object({
    Env: z.array(z.string()),
    WorkingDir: z.string(),
    Entrypoint: z.array(z.string()),
    Cmd: z.array(z.string()),
  })
  .partial();

function isSif(path: string): boolean {
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const [fd, found] = [fs.openSync(path, "r"), Buffer.alloc(MAGIC.text.length)];
  try {
    fs.readSync(fd, found, 0, found.length, MAGIC.at);
    return `${found}` === MAGIC.text;
  } finally {
    fs.closeSync(fd);
  }
}

const isPath = (name: string) => /^\.{0,2}\/|\.sif$/.test(name);

/** A task may name an image, but not just any folder of the host. */
const isImage = (path: string) => isSif(path) || fs.existsSync(join(path, ".singularity.d", "runscript"));

/** `.sif` files and sandbox folders: those that tasks name, and those in the image cache. */
export function sifImages(program: Program, options: ApptainerOptions, context: ProviderContext): ImageFiles {
  const cacheDir = options.singularity_image_cache_dir && resolve(context.cwd, options.singularity_image_cache_dir);
  const pulled = new Set<string>();
  const candidates = (name: string, { task }: SandboxSpec) => [
    ...new Set([task.dir, context.cwd].map((dir) => resolve(dir, name))),
  ];

  async function describe(path: string, signal: AbortSignal) {
    const settings = {
      env: { PATH: program.searchPath },
      extendEnv: false,
      cancelSignal: signal,
      maxBuffer: MAX_DESCRIPTION_BYTES,
    };
    const sif = async (...args: string[]) => (await execa(program.path, ["sif", ...args, path], settings)).stdout;
    const parts = [...(await sif("list")).matchAll(/^(\d+) .*\|(Def\.FILE|JSON\.Generic)/gm)];
    let [config, setsVariables]: [z.output<typeof ociConfigSchema>, boolean] = [{}, false];
    for (const [, id = "", type] of parts) {
      const text = await sif("dump", id);
      if (type === "Def.FILE") setsVariables ||= /%environment|_ENVIRONMENT/.test(text);
      else config = { ...config, ...ociConfigSchema.safeParse(JSON.parse(text)).data };
    }
    // Apptainer's start-up scripts set these too, and then what the definition file lays over them.
    return setsVariables ? { ...config, Env: [] } : config;
  }

  async function pull(name: string, file: string, { signal, output }: PrepareRequest) {
    fs.mkdirSync(dirname(file), { recursive: true });
    using _ = await acquireLock(`${file}.lock`, signal);
    if (isCached(file)) return;
    const partial = `${file}.partial`;
    const env = { ...context.env, PATH: program.searchPath };
    const argv = ["pull", "--force", "--disable-cache", partial, `docker://${name}`];
    const { failed, all } = await execa(program.path, argv, {
      env,
      extendEnv: false,
      all: true,
      reject: false,
      cancelSignal: signal,
    });
    await output(Buffer.from(`${all}\n`));
    if (failed) {
      fs.rmSync(partial, { force: true });
      signal.throwIfAborted();
      throw pullOrBuildFailure(`Could not pull ${name}`, {
        reason: all.split("\n").at(-1) ?? "",
        answered: true,
        output: all,
      });
    }
    fs.renameSync(partial, file);
    pulled.add(file);
  }

  const isCached = (file: string) => (options.singularity_force_pull ? pulled.has(file) : fs.existsSync(file));

  return {
    isOwnFormat: isSif,

    refusals(name, spec) {
      if (!isPath(name) || candidates(name, spec).some(isImage)) return [];
      const places = candidates(name, spec).join(" or ");
      return [`Its image is neither a .sif file nor a sandbox folder at ${places}. Make one with \`apptainer build\`.`];
    },

    async locate(name, request) {
      if (isPath(name)) return candidates(name, request.spec).find(isImage);
      if (!cacheDir || !parseReference(name)) return undefined;
      const tagged = /[:@][^/]*$/.test(name) ? name : `${name}:latest`;
      const file = join(cacheDir, `${tagged.replace(/[/:]/g, "_")}.sif`);
      if (!isCached(file)) await request.inBuildSlot(() => pull(tagged, file, request));
      return file;
    },

    async extract(path, root, signal) {
      const isRoot = process.geteuid?.() === 0;
      const scratch = isRoot ? ROOTS_SCRATCH : dirname(root);
      const build = [
        program.path,
        "--silent",
        "build",
        "--sandbox",
        "--fix-perms",
        join(scratch, basename(root)),
        path,
      ];
      const [command = "", ...args] = isRoot ? [...AS_ROOT, dirname(root), ...build] : build;
      const env = {
        PATH: program.searchPath,
        APPTAINER_TMPDIR: scratch,
        APPTAINER_CONFIGDIR: scratch,
        APPTAINER_DISABLE_CACHE: "true",
      };
      const { failed, stderr } = await execa(command, args, {
        env,
        extendEnv: false,
        cwd: "/",
        reject: false,
        cancelSignal: signal,
      });
      signal.throwIfAborted();
      if (failed) {
        throw new HarborError("IMAGE_INVALID", `Apptainer could not unpack ${path}: ${stderr.slice(-2000)}`, {
          hint: "Build or pull it again. Encrypted images cannot be used.",
        });
      }
      const hash = createHash("sha256");
      await pipeline(fs.createReadStream(path), hash, { signal });
      return { digest: `sha256:${hash.digest("hex")}`, config: await describe(path, signal) };
    },
  };
}
