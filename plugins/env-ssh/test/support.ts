import { afterAll } from "vitest";
import { packCacheDir } from "../../../test/support/agent-harness.ts";
import { IMAGES, imageDir } from "../../../test/support/needs.ts";
import { hasSshd, sshCluster } from "../../../test/support/sshd.ts";
import { ssh } from "../src/index.ts";

export const cluster = hasSshd ? await sshCluster() : undefined;
afterAll(() => cluster?.[Symbol.asyncDispose]());

export const NATIVE = { sandbox: "native", sandbox_options: { rootfs: `${imageDir}/busybox.tar` } };

export const fixture = (options, env = {}) => ({
  provider: ssh,
  options,
  image: { type: "prebuilt", key: "busybox", reference: IMAGES.busybox },
  context: { env: { ...process.env, HOME: cluster?.home, SSH_AUTH_SOCK: undefined, ...env }, cacheDir: packCacheDir },
});
