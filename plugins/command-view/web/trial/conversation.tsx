import { useCallback, useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { type Answer, useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { useKeys } from "../app/keys.ts";
import { usePaged } from "../app/paging.ts";
import { setParams, urlOf, useParams } from "../app/urls.ts";
import { Choice, Search } from "../parts/fields.tsx";
import { Empty, Notice, Pending } from "../parts/states.tsx";
import { type ListHandle, VirtualList } from "../parts/virtual-list.tsx";
import { ContextChart } from "./context-chart.tsx";
import { Step } from "./step.tsx";

interface Props {
  id: string;
  live: boolean;
  /** Starts the names of its values in the address, where a page has two conversations. */
  side?: string;
}

function threadName({ role, step, name, length }: Answer<"outline">["threads"][number]): string {
  const kind = role === "side_call" ? "Side call" : role === "subagent" ? "Sub-agent" : "Main";
  return `${kind}${step ? `, step ${step}` : ""}: ${name} (${format.count(length)})`;
}

function Thread({ id, live, side = "", thread, outline }: Props & { thread: number; outline: Answer<"outline"> }) {
  const params = useParams();
  const cursor = (Number(params[`${side}step`]) || 0) - 1;
  const steps = usePaged("steps", { id, thread });
  const total = steps.total ?? 0;
  const list = useRef<ListHandle>(null);
  const [view, setView] = useState<[number, number]>([0, 0]);
  const [following, setFollowing] = useState(live && cursor < 0);
  // Rows leave the document as they scroll away, so what was unfolded is remembered here.
  const [unfolded] = useState(() => new Set<string>());
  const { hits, activity, threads } = outline;

  const setCursor = useCallback(
    (index: number) => {
      setFollowing(false);
      setParams({ [`${side}step`]: index + 1 });
    },
    [side],
  );
  function goTo(index: number | undefined) {
    if (index === undefined) return;
    setCursor(index);
    list.current?.show(index);
  }
  const nextHit = () => goTo(hits.find((hit) => hit > cursor) ?? hits[0]);
  useKeys({ n: nextHit, N: () => goTo(hits.findLast((hit) => hit < cursor) ?? hits.at(-1)) }, () => hits.length > 0);

  const linked = useRef(cursor);
  useEffect(() => {
    if (total === 0) return;
    if (following) list.current?.show(total - 1, "end");
    else if (linked.current >= 0) list.current?.show(Math.min(linked.current, total - 1));
    linked.current = -1;
  }, [total, following]);

  return (
    <>
      <div className="toolbar">
        <Search param={`${side}find`} label="Find in the steps" onEnter={nextHit} />
        {params[`${side}find`] && (
          <button type="button" className="quiet" disabled={hits.length === 0} onClick={nextHit}>
            {hits.includes(cursor) && `${hits.indexOf(cursor) + 1} of `}
            {format.plural(hits.length, "step")}
          </button>
        )}
        {threads.length > 1 && (
          <Choice param={`${side}thread`} label="Conversation" resets={[`${side}step`]}>
            {threads.map((each, index) => (
              <option key={index} value={index || ""}>
                {threadName(each)}
              </option>
            ))}
          </Choice>
        )}
        {live && (
          <label className="inline">
            <input type="checkbox" checked={following} onChange={({ target }) => setFollowing(target.checked)} />
            Follow
          </label>
        )}
        <ContextChart sizes={outline.context} changes={outline.contextChanges} view={view} onPick={goTo} />
        <span
          className="end muted"
          title={Object.entries(activity.tools)
            .map((pair) => pair.join(" × "))
            .join("\n")}
        >
          {format.plural(total, "step")}
          {threads.length === 1 &&
            activity.n_tool_calls > 0 &&
            ` · ${format.plural(activity.n_tool_calls, "tool call")}`}
        </span>
      </div>
      <div className="fill" onWheel={({ deltaY }) => deltaY < 0 && setFollowing(false)}>
        <VirtualList
          ref={list}
          label="Steps"
          className="conversation"
          items={steps}
          rowHeight={160}
          cursor={cursor}
          onCursor={setCursor}
          onView={(first, last) => (first !== view[0] || last !== view[1]) && setView([first, last])}
          empty={<Empty title="There is no such conversation" />}
          row={(step, index) => <Step {...{ id, side, thread, index, step, unfolded }} onPick={setCursor} />}
        />
      </div>
    </>
  );
}

/** A trial's trajectory, with its continuations and sub-agents. */
export function Conversation(props: Props) {
  const { id, live, side = "" } = props;
  const params = useParams();
  const thread = Number(params[`${side}thread`] ?? 0);
  const { data: outline, error } = useApi("outline", { id, thread, q: params[`${side}find`] }, { steady: true });
  if (!outline) return <Pending error={error} />;
  return (
    <div className="fill spaced">
      {outline.problems.length > 0 && (
        <div className="failures">
          <Notice>Part of the trajectory cannot be read. {outline.problems.join("; ")}</Notice>
        </div>
      )}
      {outline.threads.length > 0 ? (
        <Thread key={thread} {...props} thread={thread} outline={outline} />
      ) : (
        <Empty title={live ? "Waiting for the agent's first step" : "There is no trajectory"}>
          The logs are among <Link href={urlOf("trial", id, { tab: "files" })}>the trial's files</Link>.
        </Empty>
      )}
    </div>
  );
}
