import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { describe } from "vitest";
import { exhaustive, hasNamespaces, imageDir } from "../../../test/support/needs.ts";
import { native } from "../src/index.ts";

const conforms = (title, rootfs) =>
  describeEnvironment(title, {
    provider: native,
    options: { rootfs },
    image: { type: "none", key: "none" },
    concurrent: true,
  });

describe.skipIf(!hasNamespaces)("with user namespaces", () => {
  conforms("native on the host's programs", "host");
  describe.skipIf(!imageDir)("and the test images", () => {
    for (const name of exhaustive ? ["busybox", "debian"] : ["busybox"])
      conforms(`native on ${name}`, `${imageDir}/${name}.tar`);
  });
});
