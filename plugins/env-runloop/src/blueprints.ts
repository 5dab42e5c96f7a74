import type { UploadEntry } from "@harbor/plugin-sdk";
import {
  BuildFailure,
  contextArchive,
  persist,
  pollUntil,
  type Vendor,
  type VendorImages,
} from "@harbor/plugin-sdk/hosted";
import type { Runloop } from "@runloop/api-client";

const CONTEXT_LIFETIME_MS = 86_400_000;

export function blueprints(client: Runloop, vendor: Pick<Vendor, "classify">): VendorImages {
  async function uploadContext(name: string, entries: UploadEntry[], signal: AbortSignal) {
    const body = await contextArchive(entries);
    const wanted = { name, content_type: "tgz", ttl_ms: CONTEXT_LIFETIME_MS } as const;
    const { id, upload_url } = await persist(vendor, (signal) => client.objects.create(wanted, { signal }), signal);
    const { ok, status } = await fetch(`${upload_url}`, { method: "PUT", body, signal });
    if (!ok) throw new Error(`Its storage refused the build context, with HTTP ${status}.`);
    await persist(vendor, (signal) => client.objects.complete(id, {}, { signal }), signal);
    return { type: "object", object_id: id } as const;
  }

  async function finished(query: { name?: string }, signal: AbortSignal) {
    const found = [];
    for await (const blueprint of client.blueprints.list({ ...query, status: "build_complete" }, { signal }))
      if (blueprint.state === "created" && blueprint.status === "build_complete") found.push(blueprint);
    return found.sort((a, b) => b.create_time_ms - a.create_time_ms);
  }

  return {
    holdSize: false,
    find: async (name, signal) => (await finished({ name }, signal)).find((found) => found.name === name)?.id,
    async build({ name, dockerfile, context, output, signal }) {
      const build_context = context ? await uploadContext(name, context.entries, signal) : null;
      const launch_parameters = { user_parameters: { username: "root", uid: 0 } };
      const wanted = { name, dockerfile, build_context, launch_parameters };
      const { id } = await persist(vendor, (signal) => client.blueprints.create(wanted, { signal }), signal);
      const { status, failure_reason } = await pollUntil(async () => {
        const found = await persist(vendor, (signal) => client.blueprints.retrieve(id, { signal }), signal);
        return ["failed", "build_complete"].includes(found.status) ? found : undefined;
      }, signal);
      const { logs } = await client.blueprints.logs(id, { signal }).catch(() => ({ logs: [] }));
      output(logs.map(({ message }) => `${message}\n`).join(""));
      if (status === "failed") throw new BuildFailure(failure_reason ?? status);
      return id;
    },
    list: async (signal) =>
      (await finished({}, signal))
        .filter(({ name }) => /^harbor-[\da-f]{32}$/.test(name))
        .map(({ id, name }) => ({ name, remove: () => client.blueprints.delete(id) })),
  };
}
