import { HarborError, messageOf, type ProviderContext } from "@harbor/plugin-sdk";
import { requiredVariable } from "@harbor/plugin-sdk/hosted";

const API_URL = "https://vercel.com/api";

export const KEY_REMEDY =
  "Set VERCEL_TOKEN, VERCEL_TEAM_ID and VERCEL_PROJECT_ID, or set VERCEL_OIDC_TOKEN from `vercel env pull`.";

/** The SDK repeats any failed request, a create too, unless the error has this name. */
export class Unrepeated extends Error {
  override name = "AbortError";
  response: Response | undefined;
}

/** The SDK has no option for its server, or for its retries. */
const fetchOnce =
  (apiUrl: string): typeof fetch =>
  async (url, init) => {
    // Its dispatcher is from another version of undici than Node's own.
    const request = fetch(`${url}`.replace(API_URL, apiUrl), { ...init, dispatcher: undefined });
    const response = await request.catch((cause) => Promise.reject(new Unrepeated(messageOf(cause), { cause })));
    if (response.status !== 429 && response.status < 500) return response;
    const text = await response.text().catch(() => "");
    throw Object.assign(new Unrepeated(`HTTP ${response.status}: ${text.slice(0, 500)}`), { response });
  };

function claimsOf(token: string): { owner_id?: string; project_id?: string } {
  try {
    return JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  } catch (cause) {
    throw new HarborError("ENVIRONMENT_UNAVAILABLE", "VERCEL_OIDC_TOKEN is not a JWT.", { hint: KEY_REMEDY, cause });
  }
}

/** What each of the SDK's calls is given. With less, it would look for a login, or ask for one. */
export function accountOf(context: ProviderContext, project: string | undefined) {
  const { VERCEL_TOKEN, VERCEL_OIDC_TOKEN, VERCEL_API_URL } = context.env;
  const required = (name: string) => requiredVariable(context, name, KEY_REMEDY);
  const claims = !VERCEL_TOKEN && VERCEL_OIDC_TOKEN ? claimsOf(VERCEL_OIDC_TOKEN) : {};
  return {
    token: VERCEL_TOKEN || VERCEL_OIDC_TOKEN || required("VERCEL_TOKEN"),
    teamId: claims.owner_id ?? required("VERCEL_TEAM_ID"),
    projectId: project ?? claims.project_id ?? required("VERCEL_PROJECT_ID"),
    fetch: fetchOnce(VERCEL_API_URL || API_URL),
  };
}

export type Account = ReturnType<typeof accountOf>;
