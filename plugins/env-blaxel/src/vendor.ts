import {
  createSandbox,
  deleteSandbox,
  getFilesystemByPath,
  getSandbox,
  listSandboxes,
  postProcess,
  putFilesystemByPath,
} from "@blaxel/core";
import type { Diagnosis } from "@harbor/plugin-sdk";
import { type Instance, persist, pollUntil, type Vendor } from "@harbor/plugin-sdk/hosted";
import { type Client, classify, KEY_REMEDY } from "./client.ts";
import { blaxelImages } from "./images.ts";
import type { BlaxelOptions } from "./options.ts";

const ENDED = ["DELETING", "TERMINATED"];
const MB_PER_CPU = 2048;
const UNIT_SEC: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
/** Three times as long as between renewals. */
const AWAKE_SEC = 180;

export function blaxelVendor(client: Client, options: BlaxelOptions): Vendor {
  const ttlMs = 1000 * Number.parseInt(options.ttl, 10) * (UNIT_SEC[options.ttl.slice(-1)] ?? 1);

  function instance(sandboxName: string, bornAt: number): Instance {
    const look = async (signal: AbortSignal) => (await getSandbox({ ...client, path: { sandboxName }, signal })).data;
    const inside = { ...client, baseUrl: "" };
    /** With no request under way, Blaxel would freeze the sandbox and whatever runs in it. */
    async function renew(signal: AbortSignal) {
      const body = { command: `sleep ${AWAKE_SEC}`, keepAlive: true, timeout: AWAKE_SEC };
      await postProcess({ ...inside, body, signal });
    }

    return {
      id: sandboxName,
      async ready({ signal }) {
        inside.baseUrl = await pollUntil(async () => {
          const { status = "", metadata } = await persist({ classify }, look, signal);
          if (status === "DEPLOYED") return metadata.url;
          const isLate = Date.now() - bornAt > 1000 * options.deployment_timeout_sec;
          if (isLate || [...ENDED, "FAILED"].includes(status)) throw new Error(`The sandbox is ${status}.`);
          return undefined;
        }, signal);
        await persist({ classify }, renew, signal);
      },
      run: async (command, signal) =>
        (await postProcess({ ...inside, body: { command, waitForCompletion: true }, signal })).data.stdout,
      async put(path, content, signal) {
        const form = new FormData();
        form.set("file", new Blob([content]), "file");
        form.set("permissions", "0600");
        const asForm = { body: {}, bodySerializer: () => form, headers: { "Content-Type": null } };
        await putFilesystemByPath({ ...inside, ...asForm, path: { path }, signal });
      },
      async get(path, signal) {
        const asBytes = { headers: { Accept: "application/octet-stream" }, parseAs: "stream" } as const;
        const { response } = await getFilesystemByPath({ ...inside, ...asBytes, path: { path }, signal });
        return response.body ?? Buffer.alloc(0);
      },
      renew,
      async diagnose(signal): Promise<Diagnosis> {
        if (Date.now() - bornAt >= ttlMs)
          return { state: "lost", outOfMemory: false, detail: `The sandbox reached its ttl of ${options.ttl}.` };
        const { status } = await look(signal);
        if (status === "DEPLOYED") return { state: "running", outOfMemory: false };
        return { state: "exited", outOfMemory: false, detail: `Blaxel says: ${status}.` };
      },
    };
  }

  return {
    title: "Blaxel",
    keyRemedy: KEY_REMEDY,
    // Private ranges go past its proxy, and nothing promises that its firewall stops them. So Docker enforces a policy.
    network: { modes: ["public"], entries: [], changes: false },
    resources: { cpus: ["request"], memoryMb: ["request"], storageMb: [] },
    images: blaxelImages(client, options.sandbox_version),
    docker: { image: options.dind_image },
    async create({ name, labels, image, size, forDocker, leaseSec }, signal) {
      const bornAt = Date.now();
      const memory = Math.ceil(Math.max(size.memoryMb ?? 4096, MB_PER_CPU * (size.cpus ?? 0)));
      const spec = {
        region: options.region,
        runtime: { image, memory, ttl: options.ttl, extraArgs: forDocker ? options.dind_extra_args : undefined },
        lifecycle: { expirationPolicies: [{ type: "ttl-idle", value: `${leaseSec}s`, action: "delete" } as const] },
      };
      await createSandbox({ ...client, body: { metadata: { name, labels }, spec }, signal });
      return instance(name, bornAt);
    },
    async list([key, value], signal) {
      // It searches keys and values for a piece of text.
      const q = value === "true" ? key : value;
      const found = [];
      let cursor: string | undefined;
      do {
        const { data: page } = await listSandboxes({ ...client, query: { q, cursor, limit: 200 }, signal });
        found.push(...(page.data ?? []).filter(({ status }) => !ENDED.includes(`${status}`)));
        cursor = page.meta?.hasMore ? page.meta.nextCursor : undefined;
      } while (cursor);
      return found.map(({ metadata: { name, labels = {} } }) => ({ id: name, labels }));
    },
    destroy: async (sandboxName, signal) => void (await deleteSandbox({ ...client, path: { sandboxName }, signal })),
    classify,
  };
}
