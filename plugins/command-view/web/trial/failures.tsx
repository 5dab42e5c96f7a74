import * as format from "../app/format.ts";
import type { Trial } from "../pages/trial.tsx";
import { Notice } from "../parts/states.tsx";

const MEANINGS: Partial<Record<Trial["outcome"], string>> = {
  forfeit: "No reward came, for a reason that the agent's work could have caused.",
  void: "The agent could not have caused this.",
  graded: "The work was graded all the same.",
};

/** What went wrong in a trial, and what suggests that its reward was not earned. */
export function Failures({ trial: { facts, problem, outcome, cause } }: { trial: Trial }) {
  const { exceptions = [], tamper_flags = [] } = facts ?? {};
  return (
    <div className="failures">
      {problem && <Notice tone="bad">{problem}</Notice>}
      {outcome === "unfinished" && <Notice>This trial has no result, and nothing is running it.</Notice>}
      {exceptions.map(({ exception_type, exception_message, exception_traceback, occurred_at }, index) => (
        <Notice key={exception_type + occurred_at} tone={outcome === "forfeit" ? "bad" : "warn"}>
          <details>
            <summary className="clip">
              <b>{exception_type}</b> {exception_message.slice(0, 300)}
            </summary>
            <pre>
              {exception_traceback.includes(exception_message)
                ? exception_traceback
                : `${exception_message}\n\n${exception_traceback}`}
            </pre>
          </details>
          {index === exceptions.length - 1 && (
            <span className="muted small">
              {cause && `Cause: ${format.words(cause)}.`} {MEANINGS[outcome]}
            </span>
          )}
        </Notice>
      ))}
      {tamper_flags.length > 0 && (
        <Notice>
          {tamper_flags.map(({ kind, detail }) => (
            <p key={kind + detail}>
              <b>Tamper flag: {format.words(kind)}.</b> {detail}
            </p>
          ))}
        </Notice>
      )}
    </div>
  );
}
