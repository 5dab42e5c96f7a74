import { createContext, memo, type ReactNode, use, useState } from "react";
import { Link } from "wouter";
import type { Part, ShownStep } from "../../src/trials/steps.ts";
import { useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { urlWith } from "../app/urls.ts";
import { Media } from "../parts/files.tsx";
import { Markdown } from "../parts/markdown.tsx";

interface Props {
  id: string;
  side: string;
  thread: number;
  index: number;
  step: ShownStep;
  unfolded: Set<string>;
  onPick(index: number): void;
}

const Place = createContext({ side: "", index: 0, unfolded: new Set<string>(), askForAll() {} });

const SPEAKERS = { system: "System", user: "User", agent: "Agent" };
const MESSAGE_LINES = { system: 1, user: 10, agent: 30 };
const FOLD = { lines: 8, characters: 900 };

/** Long text shows its start until it is unfolded. */
function Fold({
  name,
  text,
  lines = FOLD.lines,
  children,
}: {
  name: string;
  text: string;
  lines?: number;
  children(shown: string): ReactNode;
}) {
  const { index, unfolded, askForAll } = use(Place);
  const key = `${index}/${name}`;
  const [isOpen, setOpen] = useState(unfolded.has(key));
  const start = text
    .slice(0, (FOLD.characters * lines) / FOLD.lines)
    .split("\n", lines)
    .join("\n");
  if (text.trimEnd().length - start.length < 80) return children(text.trimEnd());
  function toggle() {
    if (!unfolded.delete(key)) unfolded.add(key);
    setOpen(!isOpen);
    askForAll();
  }
  return (
    <>
      {children(isOpen ? text : `${start.trimEnd()} …`)}
      <button type="button" className="unfold" aria-expanded={isOpen} onClick={toggle}>
        {isOpen ? "Show less" : "Show all"}
      </button>
    </>
  );
}

const asCode = (text: string) => <pre>{text}</pre>;
/** Some agents speak in JSON, whose layout Markdown would lose. */
const asProse = (text: string) => (/^\s*\{\s*"/.test(text) ? asCode(text) : <Markdown text={text} />);

const numbered = <Item,>(items: readonly Item[], prefix: string) =>
  items.map((item, at) => [`${prefix}.${at}`, item] as const);

const Parts = ({
  name,
  parts,
  lines,
  as,
}: {
  name: string;
  parts: Part[];
  lines?: number;
  as(text: string): ReactNode;
}) =>
  numbered(parts, name).map(([key, part]) =>
    part.type === "text" ? (
      <Fold key={key} name={key} text={part.text} lines={lines}>
        {as}
      </Fold>
    ) : part.id ? (
      <Media key={key} kind={part.type} id={part.id} />
    ) : (
      <p key={key} className="muted small">
        The {part.type} {part.path} is outside the trial's folder, and was not fetched.
      </p>
    ),
  );

function Results({ name, results }: { name: string; results: ShownStep["otherResults"] }) {
  const { side } = use(Place);
  return numbered(results, name).map(([key, { parts, isError, threads }]) => (
    <div key={key} className={isError ? "result failed" : "result"}>
      <Parts name={key} parts={parts} as={asCode} />
      {parts.length + threads.length === 0 && <span className="muted small">No output</span>}
      {threads.map((thread) => (
        <Link key={thread} className="unfold" href={urlWith({ [`${side}thread`]: thread, [`${side}step`]: undefined })}>
          Open the sub-agent's conversation →
        </Link>
      ))}
    </div>
  ));
}

const Call = ({ name, call }: { name: string; call: ShownStep["calls"][number] }) => (
  <div className="call">
    <div className="request">
      <b className="tool">{call.name}</b>
      <div className="arguments">
        {numbered(call.arguments, `${name}.in`).map(([key, argument]) => (
          <div key={key}>
            {call.arguments.length > 1 && <span className="name">{argument.name}</span>}
            <div>
              <Fold name={key} text={argument.value}>
                {asCode}
              </Fold>
            </div>
          </div>
        ))}
      </div>
    </div>
    <Results name={`${name}.out`} results={call.results} />
  </div>
);

export const Step = memo(({ id, side, thread, index, step: brief, unfolded, onPick }: Props) => {
  const [wantsAll, setWantsAll] = useState(() => [...unfolded].some((key) => key.startsWith(`${index}/`)));
  const whole = useApi("steps", { id, thread, offset: index, whole: "1" }, { enabled: wantsAll && brief.clipped });
  const step = whole.data?.items[0] ?? brief;
  const figures = [
    step.copied && "copied from earlier",
    step.contextTokens && `${format.compact(step.contextTokens)} context`,
    step.outputTokens && `${format.compact(step.outputTokens)} out`,
    step.costUsd && format.dollars(step.costUsd),
    format.clock(step.timestamp),
  ];
  return (
    <Place value={{ side, index, unfolded, askForAll: () => setWantsAll(true) }}>
      {step.continues && <div className="boundary">The run continues in another file</div>}
      {step.boundary && <div className="boundary">The context changed here ({step.boundary})</div>}
      <article className={`step ${step.source}`}>
        <a
          className="ordinal"
          href={urlWith({ [`${side}step`]: index + 1 })}
          aria-label={`Step ${index + 1}`}
          onClick={(event) => {
            if (event.ctrlKey || event.metaKey) return;
            event.preventDefault();
            onPick(index);
          }}
        >
          {index + 1}
        </a>
        <div className="turn">
          <header className="spread">
            <b>{SPEAKERS[step.source]}</b>
            <span className="muted small clip">{figures.filter(Boolean).join(" · ")}</span>
          </header>
          {step.reasoning && (
            <div className="reasoning" title="Reasoning">
              <Fold name="reasoning" text={step.reasoning} lines={4}>
                {asProse}
              </Fold>
            </div>
          )}
          {step.message.length > 0 && (
            <div className={step.source === "user" ? "said" : "message"}>
              <Parts name="message" parts={step.message} lines={MESSAGE_LINES[step.source]} as={asProse} />
            </div>
          )}
          {numbered(step.calls, "call").map(([key, call]) => (
            <Call key={key} name={key} call={call} />
          ))}
          {step.otherResults.length > 0 && (
            <div className="call">
              <Results name="other" results={step.otherResults} />
            </div>
          )}
          {step.clipped && step !== brief && (
            <p className="muted small">The rest is too long to show. It is in the trajectory's file.</p>
          )}
          {step.clipped && !wantsAll && step.calls.length + step.otherResults.length >= 50 && (
            <button type="button" className="unfold" onClick={() => setWantsAll(true)}>
              Show the other calls
            </button>
          )}
        </div>
      </article>
    </Place>
  );
});
