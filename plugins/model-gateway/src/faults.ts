import { TrialFailure, type TrialFailureOptions } from "@harbor/plugin-sdk";
import { type Json, number, object, parseJson, string } from "./json.ts";

type Headers = Readonly<Record<string, string | string[] | undefined>>;

const AGENT = { blame: "agent" } as const;
const ACCESS = { blame: "outside", stopsJob: true } as const;
const OUTAGE = { blame: "outside", transient: true } as const;

/** What each fault means for a trial, by the exception's name. */
const FAULTS = {
  ContextWindowExceededError: AGENT,
  ContentPolicyViolationError: AGENT,
  BadRequestError: AGENT,
  AgentAuthenticationError: ACCESS,
  RecordingError: { blame: "outside" },
  ModelNotFoundError: ACCESS,
  ApiUsageLimitError: ACCESS,
  UnsupportedModelParametersError: ACCESS,
  ApiRateLimitError: OUTAGE,
  ApiOverloadedError: OUTAGE,
  ApiInternalServerError: OUTAGE,
  ApiConnectionError: OUTAGE,
  ApiConnectionClosedError: OUTAGE,
  ApiResponseStalledError: OUTAGE,
} satisfies Record<string, TrialFailureOptions>;
type FaultName = keyof typeof FAULTS;

/** A longer wait than this is a quota that has run out, not a rate. */
const MAX_RETRY_AFTER_MS = 15 * 60_000;
const MAX_QUOTE = 2000;

const OVERFLOW =
  /context[_ ](length|window|limit|size)|(prompt|input) is too long|maximum model length|input token count|too many (input )?tokens(?!, please wait)/i;
const POLICY = /content[_ ](policy|filter|management)|usage polic|invalid_prompt|flagged/i;
const QUOTA =
  /insufficient[_ ](quota|balance|credits)|credit[_ ]balance|usage[_ ]limit|billing_(error|hard)|PerDay|too many tokens per day|exceeded_current_quota|blocked_api_access/i;
/** These come with a 400, but are about the account or where it is used from. */
const NO_ACCESS = /FAILED_PRECONDITION|location is not supported|organization (has been disabled|must be verified)/i;
const BAD_KEY = /API[_ ]key (is )?(not valid|expired|invalid)|API_KEY_INVALID|incorrect API key/i;
const NO_MODEL =
  /model_not_found|not a valid model|model identifier is invalid|invalid model|model not exist|model_decommissioned|with on-demand throughput|OperationNotSupported/i;
/** Timed out; in conflict; failed inside Bedrock's model; cancelled at Google's end. */
const PASSING_STATUSES = [408, 409, 424, 499];

function nameOf(status: number, body: string, retryAfterMs = 0): FaultName {
  if (status === 401 || status === 407) return "AgentAuthenticationError";
  if (status === 402 || retryAfterMs > MAX_RETRY_AFTER_MS || (status < 500 && QUOTA.test(body)))
    return "ApiUsageLimitError";
  if (status === 429) return "ApiRateLimitError";
  if (status === 413 || OVERFLOW.test(body)) return "ContextWindowExceededError";
  // Groq has 498 for a tier that is full.
  if (status === 503 || status === 529 || status === 498) return "ApiOverloadedError";
  if (status >= 500 || PASSING_STATUSES.includes(status)) return "ApiInternalServerError";
  if (POLICY.test(body)) return "ContentPolicyViolationError";
  if (status === 403 || BAD_KEY.test(body) || NO_ACCESS.test(body)) return "AgentAuthenticationError";
  // A redirect is not followed, since the key would go with it. Like these, it means that the URL is wrong.
  if (status < 400 || status === 404 || status === 405 || NO_MODEL.test(body)) return "ModelNotFoundError";
  return "BadRequestError";
}

function retryAfterMsOf(headers: Headers, body: string): number | undefined {
  const header = string(headers["retry-after"]);
  const candidates = [
    Number.parseFloat(string(headers["retry-after-ms"])),
    header ? Number(header) * 1000 : Number.NaN,
    Date.parse(header) - Date.now(),
    // Google says it in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  const ms = candidates.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}

/** The statuses that errors within a stream would have had before it. */
const STREAM_ERRORS: [RegExp, number][] = [
  [/overloaded|unavailable|slow_down|insufficient_system_resource/i, 529],
  [/rate_limit|too_many_requests|RESOURCE_EXHAUSTED|throttl|quota|usage_limit/i, 429],
  [/billing/, 402],
  [/authentication/, 401],
  [/permission/, 403],
  [/invalid|bad_?request|validation|policy|filter|context_length/i, 400],
];

/** A call that failed. Whose fault it was is settled later, since an agent can draw almost any error from a provider. */
export class ProviderFault extends Error {
  override readonly name: FaultName;
  readonly status: number;
  readonly retryAfterMs: number | undefined;

  constructor(name: FaultName, status: number, message: string, retryAfterMs?: number) {
    super(message.slice(0, MAX_QUOTE));
    this.name = name;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  static ofResponse(status: number, body: string, headers: Headers = {}) {
    const parsed = object([parseJson(body)].flat()[0]);
    const message = string(object(parsed.error).message ?? parsed.message ?? parsed.error ?? parsed.detail) || body;
    const retryAfterMs = retryAfterMsOf(headers, body);
    const name = nameOf(status, body, retryAfterMs);
    return new ProviderFault(name, status < 400 ? 502 : status, `HTTP ${status}: ${message}`, retryAfterMs);
  }

  static ofStreamError(error: Json) {
    const code = number(error.code) ?? 0;
    const kind = [error.type, error.code, error.status].filter((field) => typeof field !== "object").join(" ");
    const status =
      code >= 400 && code < 600 ? code : (STREAM_ERRORS.find(([pattern]) => pattern.test(kind))?.[1] ?? 500);
    return ProviderFault.ofResponse(status, JSON.stringify({ error }));
  }

  /** A request that is refused for a setting of the user's was not made malformed by the agent. */
  givenSettings(names: readonly string[]) {
    const bare = (name: string) => name.replaceAll("_", "").toLowerCase();
    const words = this.message.split(/\W+/).map(bare);
    const name = this.name === "BadRequestError" && names.find((name) => words.includes(bare(name)));
    if (!name) return this;
    const message = `The provider refuses ${name}; change it in the agent's model_options or kwargs. ${this.message}`;
    return new ProviderFault("UnsupportedModelParametersError", this.status, message);
  }

  get meaning(): TrialFailureOptions {
    return FAULTS[this.name];
  }

  toFailure() {
    return new TrialFailure(this.name, `The model call failed. ${this.message}`, this.meaning);
  }
}
