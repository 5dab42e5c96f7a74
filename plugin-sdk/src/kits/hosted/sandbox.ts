// A task's image as the vendor's own kind of sandbox, with no Docker between.
import type { Image, StartRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import type { Sandbox } from "../../contract/sandbox.ts";
import { startMainProcess } from "../shell-sandbox/main-process.ts";
import { connect } from "./connection.ts";
import type { Lease } from "./lease.ts";
import { uploadPack } from "./packs.ts";
import { persist, vendorFailure } from "./requests.ts";
import type { Vendor } from "./vendor.ts";

/** Starting a command takes several requests. */
const ENTRYPOINT_HEAD_START_MS = 10_000;

export async function startDirectly(
  vendor: Vendor,
  { cacheDir }: ProviderContext,
  lease: Lease,
  { spec, image, packs, signal }: StartRequest<Image & { entrypoint: readonly string[]; user: string | undefined }>,
): Promise<Sandbox> {
  const connection = await connect(lease.session, { ...spec, user: image.user, signal });
  await Promise.all(packs.map((pack) => uploadPack(connection, pack, cacheDir, signal)));
  await startMainProcess(connection, { ...image, command: [] }, spec, signal, ENTRYPOINT_HEAD_START_MS);
  const { workdir, exec, upload, download } = connection;
  const enforcement = Object.entries(spec.resources).map(([name, resource]) => [name, resource.enforcement]);
  const info = { workdir, network: spec.network.mode, enforcement: Object.fromEntries(enforcement) };

  const setNetwork: Sandbox["setNetwork"] = async (policy, limit) => {
    try {
      await persist(vendor, async (inTime) => lease.instance.setNetwork?.(policy, inTime), limit);
    } catch (error) {
      limit.throwIfAborted();
      // The status proves nothing: a vendor may answer anything of a sandbox that the agent has ended.
      if ((await lease.diagnose(limit)).state === "exited") throw error;
      throw vendorFailure(vendor, "change the network policy", error);
    }
    info.network = policy.mode;
  };
  return {
    exec,
    upload,
    download,
    info,
    ...(vendor.network.changes && { setNetwork }),
    diagnose: lease.diagnose,
    stop: lease.release,
  };
}
