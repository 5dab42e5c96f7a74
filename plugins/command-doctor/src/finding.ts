import { type Finding, HarborError, messageOf } from "@harbor/plugin-sdk";

export const failed = (subject: string, error: unknown): Finding => ({
  subject,
  status: "failed",
  detail: error instanceof Error ? error.message : messageOf(error),
  remedy: HarborError.is(error) ? error.hint : undefined,
});

/** Runs a check. What it throws is its finding. */
export const checked = (subject: string, check: () => Promise<string>): Promise<Finding> =>
  check().then(
    (detail) => ({ subject, status: "ok", detail }),
    (error) => failed(subject, error),
  );
