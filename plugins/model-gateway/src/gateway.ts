import { HarborError, type Model, type ModelContext } from "@harbor/plugin-sdk";
import type { Backend } from "./backend.ts";
import { resolveEndpoint } from "./endpoint.ts";
import { Holdback } from "./holdback.ts";
import { passThrough, type Upstream } from "./pass-through.ts";
import { lookUp, pricedAt } from "./prices.ts";
import { openRecording } from "./recording.ts";
import { openSession } from "./session.ts";
import { readSettings } from "./settings.ts";
import { Throttle } from "./throttle.ts";
import { createDispatcher } from "./transport.ts";
import { chat, chooseWire, wiresOf } from "./wire/index.ts";

/** A provider's rate limit is on a model, whichever agents share it. */
const throttles = new Map<string, WeakRef<Throttle>>();

function throttleFor(...identity: unknown[]) {
  const key = identity.join(" ");
  const throttle = throttles.get(key)?.deref() ?? new Throttle();
  throttles.set(key, new WeakRef(throttle));
  return throttle;
}

function providerBackend(upstream: Upstream): Backend {
  let translator: Promise<Backend> | undefined;
  return async (call) => {
    if (upstream.endpoint.protocols.includes(call.wire.protocol)) return passThrough(call, upstream);
    translator ??= import("./translate/index.ts").then(({ createTranslator }) => createTranslator(upstream));
    return (await translator)(call);
  };
}

export async function createGateway(context: ModelContext): Promise<Model & AsyncDisposable> {
  const { options, modelInfo, hostOnlyKwargs, sessionId, ...given } = readSettings(context);
  const endpoint = resolveEndpoint(context, { ...given, needsAccess: !options.replay });
  const invalid = (message: string, hint: string) => new HarborError("MODEL_SETTINGS", message, { hint });

  const collectRollout = options.collect_rollout_details ?? false;
  if (collectRollout) {
    if (!endpoint.protocols.includes(chat.protocol)) {
      throw invalid(
        `${context.modelName} gives no token ids or log-probabilities.`,
        "collect_rollout_details needs a server that speaks OpenAI Chat, such as vLLM.",
      );
    }
    Object.assign(endpoint, { protocols: [chat.protocol], sdk: "compatible" });
  }
  const listed = await lookUp(endpoint.model, endpoint.priceId);
  const pricing = options.prices ? pricedAt(options.prices) : listed.pricing;
  if (options.limits?.max_cost_usd && endpoint.provider !== "openrouter" && pricing({ input: 1, output: 1 }) === null) {
    throw invalid(
      `max_cost_usd cannot be enforced, since the price of ${context.modelName} is unknown.`,
      "Give model_options.prices, or limit tokens instead.",
    );
  }
  const wire = chooseWire(context.protocols, endpoint.protocols);
  const nativeWire = endpoint.protocols.includes(wire.protocol) ? wire : (wiresOf(endpoint.protocols)[0] ?? wire);
  const recording = await openRecording(options, context.cwd, endpoint.secrets);
  const dispatcher = createDispatcher(context.env);
  const shared = {
    fullName: context.modelName,
    model: endpoint.model,
    wire,
    pricing,
    options,
    secrets: endpoint.secrets,
    throttle: throttleFor(endpoint.provider, endpoint.baseUrl, endpoint.model),
    holdback: new Holdback(),
    askWire: nativeWire,
    checkWire: options.replay ? undefined : nativeWire,
    maxInputTokens: modelInfo.maxInputTokens ?? listed.contextWindow,
    maxOutputTokens: modelInfo.maxOutputTokens,
  };

  return {
    secrets: endpoint.secrets,
    hostOnlyVariables: endpoint.hostOnlyVariables,
    hostOnlyKwargs,
    access: {
      provider: endpoint.provider,
      baseUrl: endpoint.baseUrl,
      credential: endpoint.key ? { variable: endpoint.keyVariable, value: endpoint.key } : undefined,
    },
    digest: recording.digest,
    openSession(request) {
      const rules = {
        model: endpoint.model,
        sampling: options.sampling ?? {},
        outputLimit: modelInfo.maxOutputTokens,
        networkRestricted: request.networkRestricted,
        collectRollout,
        strictOpenAi: endpoint.provider === "azure" || endpoint.baseUrl.startsWith("https://api.openai.com/"),
      };
      const session_id = request.sessionId ?? sessionId;
      const extraBody = session_id ? { ...options.extra_body, session_id } : options.extra_body;
      const live = providerBackend({ endpoint, dispatcher, rules, extraBody });
      return openSession({ ...shared, backend: recording.around(live) }, request);
    },
    [Symbol.asyncDispose]: () => dispatcher.destroy(),
  };
}
