// Errors are recognised by a registered symbol, since a plugin under test may hold its own copy of the SDK.
const KIND = Symbol.for("harbor.error");

const kindOf = (error: unknown) => (error instanceof Error ? Reflect.get(error, KIND) : undefined);

/** A problem that the user can mend: what happened in the message, what to do in the hint. */
export class HarborError extends Error {
  override readonly name = "HarborError";
  /** Stable, upper-case and fit for programs to test, such as `TASK_INVALID`. */
  readonly code: string;
  readonly hint: string | undefined;

  constructor(code: string, message: string, { hint, cause }: { hint?: string; cause?: unknown } = {}) {
    super(message, cause === undefined ? {} : { cause });
    this.code = code;
    this.hint = hint;
    Reflect.defineProperty(this, KIND, { value: "user" });
  }

  static is(error: unknown): error is HarborError {
    return kindOf(error) === "user";
  }
}

export interface TrialFailureOptions {
  /**
   * `agent` when the agent's work could have caused it; `outside` only on evidence that nothing in the sandbox
   * can forge. Once the agent has started, only `outside` can void a trial.
   */
  blame: "agent" | "outside";
  /** Whether trying again could help. */
  transient?: boolean;
  /** Whether later trials would meet the same fault (a refused key, a full disk), so that the job should stop. */
  stopsJob?: boolean;
  cause?: unknown;
}

/** Something that went wrong in one trial. Its `name` becomes the result's `exception_type`. */
export class TrialFailure extends Error {
  readonly blame: "agent" | "outside";
  readonly transient: boolean;
  readonly stopsJob: boolean;

  constructor(exceptionType: string, message: string, options: TrialFailureOptions) {
    super(message, options.cause === undefined ? {} : { cause: options.cause });
    this.name = exceptionType;
    this.blame = options.blame;
    this.transient = options.transient ?? false;
    this.stopsJob = options.stopsJob ?? false;
    Reflect.defineProperty(this, KIND, { value: "trial" });
  }

  static is(error: unknown): error is TrialFailure {
    return kindOf(error) === "trial";
  }
}

/** The message of anything thrown, with its hint if it has one. */
export function messageOf(error: unknown): string {
  if (HarborError.is(error) && error.hint) return `${error.message} ${error.hint}`;
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export const isDiskFull = (error: unknown) => ["ENOSPC", "EDQUOT"].includes(codeOf(error) ?? "");

/** This machine's disk, network share or supply of descriptors has failed, whatever the name or content of the file. */
export const isHostFault = (error: unknown) =>
  error instanceof Error && "syscall" in error && ["EIO", "ESTALE", "EROFS", "EMFILE"].includes(codeOf(error) ?? "");

/** The result of an action, or undefined if it throws. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
