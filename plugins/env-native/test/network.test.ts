import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { hostAddon } from "@harbor/plugin-sdk/network";
import { testContext } from "@harbor/plugin-sdk/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { WITH_PERL } from "../../../plugin-sdk/src/kits/namespaces/sandbox/network.ts";
import { hasNamespaces, hasProgram } from "../../../test/support/needs.ts";
import { NOBODY, resultOf } from "./runners.ts";
import { isRoot } from "./support.ts";

const ADDRESSES = ["192.0.2.7", "192.0.2.8", "198.51.100.9", "169.254.7.7", "2001:db8::7", "2001:db8:1::8"];
const zone = {
  "site.test": "192.0.2.7",
  "a.b.wild.test": "192.0.2.7",
  "wild.test": "192.0.2.8",
  "other.test": "192.0.2.8",
  "loop.wild.test": "127.0.0.1",
  "link.wild.test": "169.254.7.7",
};

const PUBLIC = { mode: "public", allowedHosts: [] };
const CLOSED = { mode: "no-network", allowedHosts: [] };
const only = (...allowedHosts) => ({ mode: "allowlist", allowedHosts });

/** Prints those of the places that answer. */
const visit = (...places) =>
  `for place in ${places.map((place) => `'${place}'`).join(" ")}; do curl -gsm 20 -o /dev/null "$place" && printf '%s ' "$place"; done`;

test.skipIf(!hasNamespaces || !hasProgram("perl") || !hasProgram("ip"))("Perl readies a network as ip does", () => {
  const ready = ({ raiseLoopback, barLinkLocal }) => {
    const script = `${raiseLoopback} && ${barLinkLocal} && ip -brief address show lo && ip route`;
    return `${execFileSync("unshare", ["--user", "--map-root-user", "--net", "sh", "-c", script])}`;
  };
  expect(ready(WITH_PERL)).toMatch(/127\.0\.0\.1.*\nunreachable 169\.254\.0\.0\/16/);
});

describe.skipIf(!hasNamespaces || !isRoot || !["slirp4netns", "curl", "ip"].every(hasProgram))(
  "on a host with a network of its own",
  () => {
    const cache = testContext();
    afterAll(() => cache[Symbol.dispose]());
    beforeAll(async () => {
      await hostAddon(cache, new AbortController().signal);
      chmodSync(cache.cacheDir, 0o755);
    });

    /** Every address that a test names is either the runner's own or has no route. */
    function inWorld(network, steps, { asUser = "", tunMode = 666, options = {} } = {}) {
      const wrapper = `ip link set lo up; for address in ${ADDRESSES.join(" ")}; do ip address add $address dev lo; done
        echo nameserver 127.0.0.53 >$DIR/dns; mount --bind $DIR/dns /etc/resolv.conf
        echo hosts: dns >$DIR/order; mount --bind $DIR/order /etc/nsswitch.conf
        echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start
        mount -t tmpfs tun /dev/net; mknod -m ${tunMode} /dev/net/tun c 10 200
        cp -R ${cache.cacheDir} $DIR/cache; chmod 777 $DIR/cache; exec ${asUser} $RUNNER`;
      const request = { zone, steps, options, changes: { network: { declared: true, ...network } } };
      return resultOf(wrapper, request, "--mount", "--net");
    }

    test.each([
      ["as root", {}],
      ["as a user", { asUser: NOBODY }],
    ])("a public task reaches servers, but not on the host's loopback or link (%s)", async (_, host) => {
      const script = visit("site.test", "127.0.0.1", "10.0.2.2", "10.0.2.3", "169.254.7.7");
      expect(await inWorld(PUBLIC, [{ script }], host)).toMatchObject({
        outputs: ["site.test "],
        reached: ["192.0.2.7"],
        network: "public",
      });
    });

    test("a public task leaves what the host has mounted under /run", async () => {
      const wrapper = `ip link set lo up; mount -t tmpfs shared /run/lock; mount --make-shared /run/lock
        mkdir /run/lock/kept; mount -t tmpfs kept /run/lock/kept; $RUNNER >$DIR/out; mountpoint -q /run/lock/kept; cat $DIR/out`;
      const request = { steps: [{ script: "echo up" }], changes: { network: { declared: true, ...PUBLIC } } };
      expect(await resultOf(wrapper, request, "--mount", "--net")).toMatchObject({
        outputs: ["up\n"],
        network: "public",
      });
    });

    test("with no route out, only a task that is public by default may run offline", async () => {
      const attempt = (declared, offline) =>
        inWorld({ ...PUBLIC, declared }, [], { asUser: NOBODY, tunMode: 600, options: { offline } });
      expect((await attempt(false, false)).error).toContain("--ek offline=true");
      expect((await attempt(true, true)).error).toContain("slirp4netns");
      expect(await attempt(false, true)).toMatchObject({ network: "no-network" });
    });

    test.each(["", NOBODY])("an allowlist admits what it lists, and nothing else leaves (%s)", async (asUser) => {
      const admitted = ["site.test", "SITE.test.:8080", "a.b.wild.test", "198.51.100.9:8080", "[2001:db8::7]"];
      const refused = ["other.test", "wild.test", "loop.wild.test", "link.wild.test"];
      const barred = ["192.0.2.8:80", "169.254.7.7:80", "[2001:db8:1::8]:80"];
      const script = `${visit(...admitted, ...refused, ...barred, "127.0.0.1")}; bash -c 'echo >/dev/udp/192.0.2.8/8080'`;
      const policy = only("site.test", "*.wild.test", "198.51.100.0/24", "2001:db8::/48", "128.0.0.0/2");
      expect(await inWorld(policy, [{ script }], { asUser, tunMode: 600 })).toMatchObject({
        outputs: [`${admitted.join(" ")} `],
        refusals: [...refused, ...barred],
        lookedUp: ["site.test", "a.b.wild.test", "loop.wild.test", "link.wild.test"],
        reached: ["192.0.2.7", "198.51.100.9", "2001:db8::7"],
        network: "allowlist",
      });
    });

    test("a link-local address is reached if it is listed", async () => {
      expect((await inWorld(only("169.254.7.7"), [{ script: visit("169.254.7.7") }])).outputs).toEqual([
        "169.254.7.7 ",
      ]);
    });

    test("a change of policy cuts what it does not allow, spares the rest, and holds in a snapshot", async () => {
      const hold = (host) =>
        `(curl -sN ${host}/endless; echo cut) >/tmp/${host} & until [ -s /tmp/${host} ]; do sleep 0.02; done`;
      const untilCut = (host) => `until grep -q cut /tmp/${host}; do sleep 0.02; done`;
      const both = visit("site.test", "other.test", "192.0.2.8");
      const steps = [
        { script: `${both}; ${hold("site.test")}; ${hold("other.test")}` },
        { policy: only("site.test"), script: `${untilCut("other.test")}; ${both}; cat /tmp/site.test` },
        { snapshot: true, script: both },
        { policy: CLOSED, script: `${untilCut("site.test")}; ${both}` },
        { policy: PUBLIC, script: both },
      ];
      const all = "site.test other.test 192.0.2.8 ";
      const { outputs } = await inWorld({ ...PUBLIC, later: [only("site.test"), CLOSED] }, steps);
      expect(outputs).toEqual([all, "site.test begun\n", "site.test ", "", all]);
    });

    test("root in the sandbox cannot lift the policy or end its enforcement", async () => {
      const attempts = [
        "ip route delete local default table main",
        "ip link add x type veth",
        "ip address add 192.0.2.8 dev lo",
      ];
      const steps = [
        { script: attempts.map((attempt) => `${attempt} || echo no`).join("; ") },
        { script: "kill -9 -1" },
        // More connections than it will carry at once, and then bytes that are no lookup.
        {
          script:
            "bash -c 'for i in {1..700}; do exec {fd}<>/dev/tcp/site.test/80; echo $i >/dev/udp/10.0.2.3/53; done'",
        },
        { script: `until curl -so /dev/null site.test; do sleep 0.05; done; ${visit("site.test", "192.0.2.8")}` },
      ];
      expect(await inWorld(only("site.test"), steps)).toMatchObject({
        outputs: ["no\nno\nno\n", "", "", "site.test "],
        reached: ["192.0.2.7"],
        diagnosis: { state: "running" },
      });
    });

    test("much data passes both ways unchanged, and the sandbox's own servers are not in the way", async () => {
      const script = `head -c 20M /dev/urandom >sent; curl -sH Expect: -T sent site.test/echo | cmp - sent && echo same
        mkdir own; echo own >own/index.html; busybox httpd -p 80 -h own; curl -s localhost site.test`;
      expect((await inWorld(only("site.test"), [{ script }])).outputs).toEqual(["same\nown\nreached\n"]);
    });

    test.each([
      ["nftables", only("site.test"), "network policy"],
      ["slirp4netns", PUBLIC, "slirp4netns"],
    ])("a sandbox is lost when the host kills its way out (%s)", async (kill, policy, detail) => {
      const { diagnosis } = await inWorld(policy, [{ kill, script: "sleep 100" }]);
      expect(diagnosis).toMatchObject({ state: "lost", detail: expect.stringContaining(detail) });
    });
  },
);
