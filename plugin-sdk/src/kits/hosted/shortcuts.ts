// Small parts of a description that several vendors share.
import { z } from "zod";
import { LABELS } from "./fleet.ts";
import { BuildFailure, type VendorImages } from "./vendor.ts";

const RESERVED: readonly string[] = Object.values(LABELS);

/** An option of upstream's that is taken so that its configs load. */
export const withoutEffect = (why: string) => z.unknown().optional().describe(`Accepted and without effect: ${why}.`);

/** An option for the user's own labels. */
export const userLabels = () =>
  z
    .record(z.string(), z.string())
    .refine((labels) => !RESERVED.some((key) => key in labels), `Harbor sets ${RESERVED.join(", ")} itself`)
    .default({});

/** For a vendor that has no builder, and starts only the images that `given` names. */
export const readyMadeImages = (given: NonNullable<VendorImages["given"]>): VendorImages => ({
  holdSize: false,
  given,
  cannotBuild: () => "Its image must be built",
  find: async () => undefined,
  build: () => Promise.reject(new BuildFailure("It has no builder.")),
});
