import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { describe } from "vitest";
import { dockerHost, exhaustive, IMAGES } from "../../../test/support/needs.ts";
import { fixtureWithPacks } from "./support.ts";

describe.skipIf(!dockerHost)("with a Docker engine", () => {
  for (const [name, reference] of Object.entries(exhaustive ? IMAGES : { debian: IMAGES.debian }))
    describeEnvironment(`docker on ${name}`, { ...fixtureWithPacks(reference), concurrent: true });
});
