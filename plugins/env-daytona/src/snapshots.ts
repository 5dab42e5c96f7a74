import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import type { UploadEntry } from "@harbor/plugin-sdk";
import { BuildFailure, persist, pollUntil, type VendorImages } from "@harbor/plugin-sdk/hosted";
import { tarOf } from "@harbor/plugin-sdk/shell-sandbox";
import { AwsClient } from "aws4fetch";
import { type Account, type Client, call, classify } from "./client.ts";

const FAILED = ["error", "build_failed"];
const gibibytes = (mb: number | undefined) => mb && Math.ceil(mb / 1024);

export function snapshotImages({ snapshots, storage }: Client, { region }: Account, template?: string): VendorImages {
  const send = <T>(request: (options: { signal: AbortSignal }) => Promise<{ data: T }>, signal: AbortSignal) =>
    persist({ classify }, (signal) => call(request({ signal })), signal);
  const get = (name: string, signal: AbortSignal) =>
    send((options) => snapshots.getSnapshot(name, undefined, options), signal).catch((error) => {
      if (classify(error).kind !== "gone") throw error;
    });

  async function uploadContext(entries: UploadEntry[], signal: AbortSignal) {
    const body = await buffer(tarOf(entries));
    const hash = createHash("md5").update(body).digest("hex");
    const access = await send((options) => storage.getPushAccess(undefined, options), signal);
    const { accessKey: accessKeyId, secret: secretAccessKey, sessionToken } = access;
    const s3 = new AwsClient({
      accessKeyId,
      secretAccessKey,
      sessionToken,
      region: access.region,
      service: "s3",
      retries: 3,
    });
    const url = `${access.storageUrl.replace(/\/$/, "")}/${access.bucket}/${access.organizationId}/${hash}/context.tar`;
    const { ok, status } = await s3.fetch(url, { method: "PUT", body, signal });
    if (!ok) throw new Error(`Its storage refused the build context, with HTTP ${status}.`);
    return hash;
  }

  return {
    holdSize: true,
    given: ({ task }) => template?.replaceAll("{name}", task.name.replace(/.*\//, "")),
    find: async (name, signal) => ((await get(name, signal))?.state === "active" ? name : undefined),
    async build({ name, dockerfile, context, size, rebuild, signal }) {
      let existing = await get(name, signal);
      if (existing && (rebuild || [...FAILED, "removing"].includes(existing.state))) {
        const { id, state } = existing;
        if (state !== "removing") await send((options) => snapshots.removeSnapshot(id, undefined, options), signal);
        await pollUntil(async () => ((await get(name, signal)) ? undefined : true), signal);
        existing = undefined;
      }
      // One that goes unused for a fortnight is put to sleep. In any other state, another runner is building it.
      const asleep = existing?.state === "inactive" && existing.id;
      if (asleep) await send((options) => snapshots.activateSnapshot(asleep, undefined, options), signal);
      if (!existing) {
        const contextHashes = context ? [await uploadContext(context.entries, signal)] : [];
        const wanted = {
          name,
          // Without this it would run the base image's entrypoint, and stop when that ends.
          buildInfo: { dockerfileContent: `${dockerfile}ENTRYPOINT ["sleep", "infinity"]\n`, contextHashes },
          cpu: size.cpus && Math.ceil(size.cpus),
          memory: gibibytes(size.memoryMb),
          disk: gibibytes(size.storageMb),
          gpu: size.gpus || undefined,
          regionId: region,
        };
        const create = (options: { signal: AbortSignal }) =>
          snapshots.createSnapshot(wanted, undefined, {
            ...options,
            validateStatus: (code) => code < 300 || code === 409,
          });
        await send(create, signal);
      }
      const { state, errorReason } = await pollUntil(async () => {
        const found = await send((options) => snapshots.getSnapshot(name, undefined, options), signal);
        return [...FAILED, "active"].includes(found.state) ? found : undefined;
      }, signal);
      if (state !== "active") throw new BuildFailure(errorReason ?? state);
      return name;
    },
    async list(signal) {
      const found = [];
      for (let page = 1, pages = 1; page <= pages; page++) {
        const reply = await call(
          snapshots.getAllSnapshots(undefined, page, 100, "harbor-", undefined, undefined, undefined, { signal }),
        );
        found.push(...reply.items.filter(({ name }) => /^harbor-[\da-f]{32}$/.test(name)));
        pages = reply.totalPages;
      }
      return found.map(({ id, name }) => ({ name, remove: () => call(snapshots.removeSnapshot(id)) }));
    },
  };
}
