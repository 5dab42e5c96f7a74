import { HarborError, type ProviderContext } from "@harbor/plugin-sdk";
import type { Fault } from "@harbor/plugin-sdk/hosted";
import { type App, InvalidError, ModalClient, NotFoundError, ResourceExhaustedError } from "modal";

export const KEY_REMEDY = "Set MODAL_TOKEN_ID and MODAL_TOKEN_SECRET, or run `modal token new`.";

/** By gRPC status. Any other may pass, even a name that is taken: the SDK's own second try at a create meets that. */
const FAULTS: Record<number, Fault["kind"]> = { 3: "refused", 5: "gone", 7: "key", 8: "rate", 9: "refused", 16: "key" };

export function classify(error: unknown): Fault {
  if (error instanceof NotFoundError) return { kind: "gone" };
  if (error instanceof InvalidError) return { kind: "refused" };
  if (error instanceof ResourceExhaustedError) return { kind: "quota" };
  return { kind: FAULTS[Number(Object(error).code)] ?? "passing" };
}

/** The SDK takes its server from the process's variables alone, as a client is made. */
function atServer<T>(url: string | undefined, make: () => T): T {
  const before = process.env.MODAL_SERVER_URL;
  if (url) process.env.MODAL_SERVER_URL = url;
  try {
    return make();
  } finally {
    if (before === undefined) delete process.env.MODAL_SERVER_URL;
    else process.env.MODAL_SERVER_URL = before;
  }
}

export function accountOf({ env, log }: ProviderContext, appName: string) {
  const note = (message: string) => log.debug(`Modal: ${message}`);
  const settings = {
    tokenId: env.MODAL_TOKEN_ID,
    tokenSecret: env.MODAL_TOKEN_SECRET,
    environment: env.MODAL_ENVIRONMENT,
    // A trial waits for room off its clock, which it cannot do inside the SDK.
    maxThrottleWaitSecs: 0,
    logger: { debug: note, info: note, warn: note, error: note },
  };
  const client = atServer(env.MODAL_SERVER_URL, () => new ModalClient(settings));
  const { tokenId, tokenSecret, oauthRefreshToken } = client.profile;
  if (!(tokenId && tokenSecret) && !oauthRefreshToken)
    throw new HarborError("ENVIRONMENT_UNAVAILABLE", "There is no token for Modal.", { hint: KEY_REMEDY });

  let known: App | undefined;
  const app = async () => (known ??= await client.apps.fromName(appName, { createIfMissing: true }));
  return { client, app };
}

export type Account = ReturnType<typeof accountOf>;
