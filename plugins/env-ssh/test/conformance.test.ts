import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { beforeAll, describe } from "vitest";
import { dockerHost } from "../../../test/support/needs.ts";
import { cluster, fixture, NATIVE } from "./support.ts";

describe.skipIf(!cluster || !dockerHost)("with OpenSSH servers", () => {
  beforeAll(() => Promise.all(["docker", "native"].map((name) => cluster.host(name))));
  // The two suites mostly wait, so they run side by side.
  for (const [hosts, options] of Object.entries({ docker: {}, native: NATIVE }))
    describe(`ssh`, { concurrent: true }, () =>
      describe("with", { concurrent: false }, () => describeEnvironment(hosts, fixture({ hosts, ...options }))),
    );
});
