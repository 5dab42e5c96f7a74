import { describeEnvironment, environmentHarness } from "@harbor/plugin-sdk/testing";
import { describe, expect, test } from "vitest";
import { environment } from "./environment.ts";

// The contract's checks start real containers, so they run only once these name an engine and an image that it can get.
const { HARBOR_TEST_DOCKER_HOST: DOCKER_HOST, HARBOR_TEST_IMAGE: reference } = process.env;
const image = { type: "prebuilt", key: "test", reference: reference ?? "" } as const;

describe.runIf(DOCKER_HOST && reference)("with HARBOR_TEST_DOCKER_HOST and HARBOR_TEST_IMAGE", () => {
  const env = { PATH: process.env.PATH, DOCKER_HOST };
  describeEnvironment("the environment", { provider: environment, image, context: { env }, concurrent: true });
});

test("it says so when it cannot work on this machine", async () => {
  await using harness = environmentHarness({ provider: environment, image, options: { program: "no-such-program" } });
  await expect(harness.environment()).rejects.toMatchObject({ code: "ENVIRONMENT_UNAVAILABLE" });
});
