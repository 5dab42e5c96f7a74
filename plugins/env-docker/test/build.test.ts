import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { needsNewerParser } from "../../../plugin-sdk/src/kits/engine/build.ts";
import { dockerHost, IMAGES } from "../../../test/support/needs.ts";
import { docker, dockerfile, folder, open, prebuilt, prepare, run, unique } from "./support.ts";

const cachedNamed = async (harness, name) =>
  (await (await harness.environment()).cached()).filter(({ description }) => description.includes(name));

test.each([
  ["RUN <<EOF\necho hi\nEOF", true],
  ["RUN true && \\\n  cat <<-'END' >/a\n\thi\n\tEND", true],
  ["RUN echo $((1 <<4))", false],
  ["# syntax=docker/dockerfile:1\nRUN <<EOF\nEOF", false],
])("whether an old BuildKit needs a newer parser for %j", (text, needed) => {
  expect(needsNewerParser(text)).toBe(needed);
});

describe.skipIf(!dockerHost)("building with a Docker engine", () => {
  describe.each(["auto", "classic"])("and the %s builder", (builder) => {
    test("the context keeps modes and links, and loses what .dockerignore names", async () => {
      await using harness = open({}, { builder });
      const image = dockerfile("COPY . /context", {
        ".dockerignore": "Dockerfile\n**/*.log\nsecret\n!secret/shown",
        "run.sh": "#!/bin/sh\necho ran",
        "deep/a.log": "",
        "secret/hidden": "",
        "secret/shown": "",
      });
      symlinkSync("/etc/shadow", join(image.contextDir, "link"));
      await using sandbox = await harness.start({ image, workdir: "/context" });
      const { stdout } = await sandbox.sh("./run.sh; readlink link; ls deep/* secret/*");
      expect(stdout).toBe("ran\n/etc/shadow\nsecret/shown\n");
    });

    test("a failed step is final, whatever it says, and shows the end of its output", async () => {
      await using harness = open({}, { builder });
      const image = dockerfile("RUN seq 5000; echo too many requests, code $((400 + 29)); exit 7");
      const failure = await prepare(harness, image).catch((error) => error);
      expect(failure).toMatchObject({ name: "SandboxBuildFailedError", transient: false, stopsJob: false });
      expect(failure.message).toContain("5000\ntoo many requests, code 429");
      expect(failure.message.length).toBeLessThan(5000);
    });

    test("a cancelled build rejects with the reason", async () => {
      await using harness = open({}, { builder });
      const [controller, reason] = [new AbortController(), new Error("cancelled")];
      const output = (chunk) => void (chunk.includes("step 42") && controller.abort(reason));
      const image = dockerfile("RUN echo step $((41 + 1)); sleep 600");
      await expect(prepare(harness, image, { signal: controller.signal, output })).rejects.toBe(reason);
    });
  });

  test("a Dockerfile may use BuildKit's features", async () => {
    await using harness = open();
    const lines = "COPY --chmod=741 note /note\nRUN --mount=type=bind,target=/source cp /source/note /copy";
    await using sandbox = await harness.start({ image: dockerfile(lines, { note: "hello" }) });
    expect((await sandbox.sh("stat -c %a /note; cat /copy")).stdout).toBe("741\nhello");
  });

  test("a full disk stops the job", async () => {
    await using harness = open();
    await expect(prepare(harness, dockerfile("RUN cp /bin/sh /dev/full"))).rejects.toMatchObject({ stopsJob: true });
  });

  test("an image is built once, again on request, and a pinned one is preferred", async () => {
    await using harness = open();
    const image = dockerfile("RUN cat /proc/sys/kernel/random/uuid >/id");
    const builds = await Promise.all([prepare(harness, image), prepare(harness, image)]);
    const { digest } = builds[0];
    expect(builds.filter(({ output }) => output)).toHaveLength(1);
    expect(await prepare(harness, image)).toMatchObject({ digest, slots: 0, origin: "built" });
    expect((await prepare(harness, { ...image, rebuild: true })).digest).not.toBe(digest);
    expect((await prepare(harness, image, { pinnedDigest: digest })).digest).toBe(digest);
    expect(await cachedNamed(harness, image.key)).toHaveLength(2);
  });

  test("cleaning spares an image in use, its base, and one that the user derived", async () => {
    await using harness = open();
    const image = dockerfile(`ENV BUILD=${unique()}`);
    const derived = `derived-${image.key}`;
    {
      await using _ = await harness.start({ image });
      expect(await (await cachedNamed(harness, image.key))[0].remove()).toBe(false);
    }
    const container = await docker("create", `harbor-built:${image.key}`, "true");
    await docker("commit", container, derived);
    onTestFinished(() => docker("rmi", derived));
    await docker("rm", container);
    const ours = await cachedNamed(harness, image.key);
    expect(await Promise.all(ours.map((item) => item.remove()))).toEqual([true]);
    expect(await cachedNamed(harness, image.key)).toEqual([]);
    await docker("image", "inspect", derived, IMAGES.busybox);
  });

  test("an image for another architecture gets one warning", async () => {
    await using harness = open();
    const image = prebuilt(`foreign-${unique()}`);
    const archive = folder({
      "manifest.json": JSON.stringify([{ Config: "config.json", RepoTags: [`${image.reference}:latest`], Layers: [] }]),
      "config.json": JSON.stringify({
        os: "linux",
        architecture: "s390x",
        config: {},
        rootfs: { type: "layers", diff_ids: [] },
      }),
    });
    await run("tar", ["-cf", "image.tar", "manifest.json", "config.json"], { cwd: archive });
    await docker("load", "--input", join(archive, "image.tar"));
    onTestFinished(() => docker("rmi", image.reference));
    await prepare(harness, image);
    expect((await prepare(harness, image)).platform).toBe("linux/s390x");
    expect(harness.context.warnings).toEqual([
      expect.stringMatching(/linux\/s390x, but the engine runs on linux\/.*emulation.*timeouts/),
    ]);
  });

  test("a name that is not an image's never reaches the engine", async () => {
    await using harness = open();
    await expect(prepare(harness, prebuilt("../containers/x"))).rejects.toThrow("not a valid image name");
  });
});
