import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { expect } from "vitest";
import { docker } from "../../../plugins/env-docker/test/support.ts";

/** Starts two sandboxes in turn from a Dockerfile, and returns what `script` prints in both. */
export async function expectBuiltOnce(vendor, source, script) {
  const image = { ...source, key: randomBytes(32).toString("hex") };
  async function trial() {
    try {
      await using sandbox = await vendor.start({ image });
      return (await sandbox.sh(script)).stdout;
    } finally {
      // Stand-ins share one engine, where each real sandbox has an empty one.
      await docker("rmi", `harbor-built:${image.key}`).catch(() => {});
    }
  }
  const first = await trial();
  // The key stays, and a second build would fail.
  writeFileSync(`${image.contextDir}/Dockerfile`, "FROM scratch\nCOPY absent /");
  expect(await trial()).toBe(first);
  return first;
}
