// The SDK's classes share one account in a process and repeat requests, so its plain functions get a client of ours.
import { settings } from "@blaxel/core";
import { HarborError, messageOf, type ProviderContext } from "@harbor/plugin-sdk";
import { faultOfStatus, requiredVariable, type Vendor } from "@harbor/plugin-sdk/hosted";
import { createClient } from "@hey-api/client-fetch";

export const KEY_REMEDY = "Set BL_WORKSPACE and BL_API_KEY, or run `bl login`.";

class Refused extends Error {
  readonly response: Response;

  constructor(response: Response, body: unknown) {
    super(`HTTP ${response.status}: ${JSON.stringify(body).slice(0, 500)}`);
    this.response = response;
  }
}

export const classify: Vendor["classify"] = (error) => {
  if (!(error instanceof Refused)) return { kind: "passing" };
  const { status, headers } = error.response;
  if (status < 500 && /quota/i.test(error.message)) return { kind: "quota" };
  return status === 403 ? { kind: "key" } : faultOfStatus(status, headers.get("retry-after"));
};

async function loginHeaders() {
  await settings.authenticate();
  return settings.headers;
}

export async function clientOf(context: ProviderContext) {
  const { BL_API_KEY, BL_API_URL } = context.env;
  const keyHeaders = BL_API_KEY && {
    "x-blaxel-authorization": `Bearer ${BL_API_KEY}`,
    "x-blaxel-workspace": requiredVariable(context, "BL_WORKSPACE", KEY_REMEDY),
    "blaxel-version": settings.apiVersion,
  };
  const credentials = async () => keyHeaders || loginHeaders();
  await credentials().catch((cause) => {
    throw new HarborError("ENVIRONMENT_UNAVAILABLE", messageOf(cause), { hint: KEY_REMEDY, cause });
  });

  const client = createClient({ baseUrl: BL_API_URL || "https://api.blaxel.ai/v0" });
  client.interceptors.request.use(async (request) => {
    for (const [name, value] of Object.entries(await credentials())) request.headers.set(name, value);
    return request;
  });
  client.interceptors.error.use((body, response) => new Refused(response, body));
  return { client, throwOnError: true } as const;
}

/** Spread it into each call. */
export type Client = Awaited<ReturnType<typeof clientOf>>;
