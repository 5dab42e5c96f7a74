import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testContext } from "@harbor/plugin-sdk/testing";
import { execa } from "execa";
import { expect, test } from "vitest";
import { forward } from "../../../test/support/kubernetes.mjs";
import { dockerHost, hasProgram, IMAGES } from "../../../test/support/needs.ts";
import { cluster, open } from "./support.ts";

const engineNetns = process.env.HARBOR_TEST_DOCKER_NETNS;

/** A registry that wants a login, on the same loopback port for the engine and for the cluster's node. */
async function privateRegistry(dir) {
  const hash = await execa("perl", ["-e", "print crypt('secret', $ARGV[0])", `$2b$04$${".".repeat(22)}`]);
  const [socket, logins, file] = ["registry.sock", "htpasswd", "registry.yml"].map((name) => join(dir, name));
  writeFileSync(logins, `user:${hash.stdout}\n`);
  const auth = { htpasswd: { realm: "test", path: logins } };
  writeFileSync(
    file,
    JSON.stringify({ version: "0.1", storage: { inmemory: {} }, http: { net: "unix", addr: socket }, auth }),
  );
  const server = execa("docker-registry", ["serve", file], { stdio: "ignore", reject: false });
  const forEngine = await forward(engineNetns, 0, socket);
  const forNode = await forward(cluster.netns, forEngine.port, socket);
  const host = `127.0.0.1:${forEngine.port}`;
  writeFileSync(join(dir, "config.json"), JSON.stringify({ auths: { [host]: { auth: btoa("user:secret") } } }));
  return { host, [Symbol.dispose]: () => [server.kill(), forEngine.close(), forNode.close()] };
}

export function checkImages() {
  const canBuild = dockerHost && engineNetns && hasProgram("docker") && hasProgram("docker-registry");

  test.skipIf(!canBuild)("an image is built and pushed once, pulled with a secret, and run as it says", async () => {
    const place = await cluster.namespace("images");
    using scratch = testContext();
    const dir = scratch.cacheDir;
    using registry = await privateRegistry(dir);
    const secret = ["--type=kubernetes.io/dockerconfigjson", `--from-file=.dockerconfigjson=${dir}/config.json`];
    await place.kubectl(["create", "secret", "generic", "login", ...secret]);
    const contextDir = join(dir, "context");
    mkdirSync(contextDir);
    writeFileSync(
      join(contextDir, "Dockerfile"),
      `FROM ${IMAGES.busybox}
      RUN echo app:x:1000:1000::/home/app:/bin/sh >>/etc/passwd; echo extra:x:50:app >/etc/group # ${randomUUID()}
      ENV FROM_IMAGE=yes
      WORKDIR /srv
      USER app
      ENTRYPOINT ["sh", "-c", "sleep 0.5; wc -l </proc/net/route >/tmp/routes; exec \\"$@\\"", "-"]`,
    );
    const image = { type: "dockerfile", key: "abc123", contextDir, rebuild: false };
    const options = { registry: `${registry.host}/tasks`, image_pull_secrets: "login" };
    const env = { PATH: process.env.PATH, DOCKER_HOST: dockerHost, DOCKER_CONFIG: dir, DOCKER_BUILDKIT: "0" };

    await using builder = open(place, options, { image, context: { env } });
    await using sandbox = await builder.start({ workdir: undefined });
    expect((await sandbox.sh("echo $(id -G) $HOME $PWD $FROM_IMAGE; cat /tmp/routes")).stdout).toBe(
      "1000 50 /home/app /srv yes\n1\n",
    );
    expect(sandbox.image.reference).toBe(`${options.registry}@${sandbox.image.digest}`);

    await using withoutDocker = open(place, options, { image, context: { env: { PATH: "/nowhere" } } });
    expect((await withoutDocker.prepare(withoutDocker.specOf())).digest).toBe(sandbox.image.digest);
    const missing = { type: "prebuilt", key: "missing", reference: `${options.registry}:missing` };
    await expect(withoutDocker.prepare(withoutDocker.specOf({ image: missing }))).rejects.toMatchObject({
      name: "SandboxBuildFailedError",
      transient: false,
    });
  });
}
