// Not named *.test.ts, so that only `npm run test:live` runs it.
import { expect, test } from "vitest";
import { messageOf } from "../../plugin-sdk/src/index.ts";
import { describeEnvironment, environmentHarness } from "../../plugin-sdk/src/testing/index.ts";

const {
  HARBOR_LIVE_NAME: name,
  HARBOR_LIVE_OPTIONS,
  HARBOR_LIVE_IMAGE: reference = "debian:bookworm-slim",
} = process.env;
const fixture = {
  provider: (await import(`../../plugins/env-${name}/src/index.ts`)).default.environments[name],
  options: JSON.parse(HARBOR_LIVE_OPTIONS),
  image: { type: "prebuilt", reference, key: reference },
  concurrent: true,
  hasOuterFirewall: true,
};

// One clear failure for missing credentials, rather than one in each check.
{
  await using harness = environmentHarness(fixture);
  await harness.prepare(harness.specOf()).catch((error) => {
    throw new Error(messageOf(error));
  });
}

describeEnvironment(`${name}, live,`, fixture);

test("the vendor's firewall holds", async () => {
  await using harness = environmentHarness(fixture);
  // Some firewalls accept each connection before they judge it, so only a reply counts.
  const ask = "exec 3<>/dev/tcp/$0/80 && printf 'HEAD / HTTP/1.0\\r\\nHost: %s\\r\\n\\r\\n' $0 >&3 && head -1 <&3";
  async function reached(mode, allowedHosts = []) {
    await using sandbox = await harness.start({ network: { mode, allowedHosts, declared: true } });
    const found = [];
    for (const host of ["example.com", "example.org"]) {
      const { stdout } = await sandbox.sh(`timeout 15 bash -c "$ASK" ${host}`, { env: { ASK: ask } });
      if (/^HTTP\S+ [23]/.test(stdout)) found.push(host);
    }
    return found;
  }
  const { networkModes } = (await harness.environment()).capabilities;
  expect(await reached("public")).toEqual(["example.com", "example.org"]);
  if (networkModes.includes("no-network")) expect(await reached("no-network")).toEqual([]);
  if (networkModes.includes("allowlist")) expect(await reached("allowlist", ["example.com"])).toEqual(["example.com"]);
});
