import type { Critique } from "../../src/critique.ts";
import * as format from "../app/format.ts";
import { Markdown } from "./markdown.tsx";
import { Badge } from "./outcome.tsx";
import { Notice } from "./states.tsx";

export const CritiqueBody = ({ critique, onlyFailed }: { critique: Critique; onlyFailed?: boolean }) => (
  <div className="stack">
    {critique.error && <Notice>{critique.error}</Notice>}
    {critique.summary && <Markdown text={critique.summary} />}
    {Object.entries(critique.checks)
      .filter(([, { outcome }]) => !onlyFailed || outcome === "fail")
      .map(([name, { outcome, explanation }]) => (
        <div key={name} className="check">
          <Badge tone={outcome === "pass" ? "good" : outcome === "fail" ? "bad" : "plain"}>
            {outcome === "not_applicable" ? "n/a" : outcome}
          </Badge>
          <div>
            <b>{format.words(name)}</b>
            <p className="muted verbatim">{explanation}</p>
          </div>
        </div>
      ))}
  </div>
);
