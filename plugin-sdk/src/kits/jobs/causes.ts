import type { FailureCause, Outcome } from "../../index.ts";

const TYPES_BY_CAUSE: Record<Exclude<FailureCause, "unclassified">, string> = {
  agent_exhausted_budget:
    "AgentTimeoutError ContextWindowExceededError ContextLengthExceededError OutputTokenExceededError OutputLengthExceededError",
  agent_refused_task: "AgentSafetyRefusalError ContentPolicyViolationError",
  sandbox_failed: `EnvironmentStartTimeoutError SandboxBuildFailedError AgentSetupTimeoutError HealthcheckError SandboxLikelyOutOfMemoryError
    MemoryLimitExceededError SSHAccessError GKEExecStreamClosedError GKEPodNotFoundError RuntimeRequestError AddTestsDirError
    DownloadVerifierDirError SandboxLostError SandboxExitedError SandboxCallError SandboxUnresponsiveError ImageChangedError
    StepSetupError StorageLimitExceededError ImageUnavailableError SandboxStartFailedError`,
  model_provider_failed: `ApiError ApiRateLimitError ApiInternalServerError ApiOverloadedError ApiConnectionClosedError ApiConnectionError
    ApiResponseStalledError UnknownApiError NetworkConnectionError ApiUsageLimitError RateLimitError InternalServerError
    ServiceUnavailableError APIConnectionError APIError Timeout BadRequestError UnprocessableEntityError UnsupportedParamsError
    APIResponseValidationError BudgetExceededError UnsupportedModelParametersError AgentAuthenticationError ModelNotFoundError
    ApiProviderResourceNotFoundError AuthenticationError PermissionDeniedError NotFoundError AgentVersionTooOldError`,
  verifier_failed:
    "VerifierTimeoutError RewardFileNotFoundError RewardFileEmptyError VerifierOutputParseError VerifierNetworkError RewardTamperingError SubmissionNotGradableError BrokenCriterionError BrokenTaskError",
  harbor_failed:
    "ServiceOperationsUnsupportedError MissingExtraError RegradeError VercelScopeError DspyImportError HarborInternalError DiskFullError HostFileError TaskChangedError",
  cancelled: "CancelledError TrialVetoedError",
};
const CAUSES = new Map(
  Object.entries(TYPES_BY_CAUSE).flatMap(([cause, types]) =>
    types.split(/\s+/).map((type) => [type, cause as FailureCause]),
  ),
);

export function causeOf(exceptionType: string, agentStarted: boolean): FailureCause {
  return CAUSES.get(exceptionType) ?? (agentStarted ? "unclassified" : "sandbox_failed");
}

/** Upstream's results keep no evidence but the exception's name and which phases began, so those must serve. */
export function upstreamOutcome(
  type: string | undefined,
  agentStarted: boolean,
  hasReward: boolean,
  verifying: boolean,
): Outcome {
  const cause = type && causeOf(type, agentStarted);
  const rejectedRequest = /^(BadRequest|UnprocessableEntity|Unsupported|BudgetExceeded)/.test(type ?? "");
  const external =
    cause === "cancelled" || cause === "harbor_failed" || (cause === "model_provider_failed" && !rejectedRequest);
  if (external || (type && !agentStarted && !hasReward)) return "void";
  return hasReward ? "graded" : verifying ? "forfeit" : "ungraded";
}
