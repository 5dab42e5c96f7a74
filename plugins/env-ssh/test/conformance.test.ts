import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { beforeAll, describe } from "vitest";
import { dockerHost } from "../../../test/support/needs.ts";
import { cluster, fixture, NATIVE } from "./support.ts";

describe.skipIf(!cluster || !dockerHost)("with OpenSSH servers", () => {
  beforeAll(() => Promise.all(["engine", "plain"].map((name) => cluster.host(name))));
  describeEnvironment("ssh with Docker", fixture({ hosts: "engine" }));
  describeEnvironment("ssh with the native sandbox", fixture({ hosts: "plain", ...NATIVE }));
});
