import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { beforeAll, describe } from "vitest";
import { dockerHost, exhaustive } from "../../../test/support/needs.ts";
import { cluster, fixture, NATIVE } from "./support.ts";

// Slurm's suite has the native sandbox behind the same worker.
const SANDBOXES = { docker: {}, ...(exhaustive && { native: NATIVE }) };

describe.skipIf(!cluster || !dockerHost).each(Object.keys(SANDBOXES))("with an OpenSSH server", (hosts) => {
  beforeAll(() => cluster.host(hosts));
  describeEnvironment(`ssh with ${hosts}`, { ...fixture({ hosts, slots: 16, ...SANDBOXES[hosts] }), concurrent: true });
});
