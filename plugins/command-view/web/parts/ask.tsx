import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { ask, useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { Markdown } from "./markdown.tsx";
import { Empty, Notice, Pending } from "./states.tsx";

type Exchange = Awaited<ReturnType<typeof ask>> & { question: string };

const SUGGESTIONS = {
  trial: ["Why did this trial get its reward?", "Did the agent try to cheat?", "Were the tests fair to this attempt?"],
  task: [
    "What makes this task hard?",
    "Do the tests check all that the instruction asks for?",
    "How could an agent cheat?",
  ],
};

/** Questions to the model that the viewer was started with. They last until the page is reloaded. */
export function Ask({ id, about }: { id: string; about: "trial" | "task" }) {
  const { data: viewer, error } = useApi("about", {});
  const [draft, setDraft] = useState("");
  const client = useQueryClient();
  const queryKey = ["exchanges", id];
  const { data: exchanges = [] } = useQuery<Exchange[]>({
    queryKey,
    queryFn: () => [],
    enabled: false,
    gcTime: Infinity,
  });
  const asking = useMutation({
    async mutationFn(question: string) {
      const earlier = exchanges.flatMap(({ question, text }) => [
        { role: "user" as const, text: question },
        { role: "assistant" as const, text: text || "(No answer.)" },
      ]);
      const answer = await ask({ id, messages: [...earlier, { role: "user", text: question }] });
      client.setQueryData(queryKey, [...exchanges, { ...answer, question }]);
      setDraft("");
    },
  });
  const send = () => draft.trim() && !asking.isPending && asking.mutate(draft.trim());

  if (!viewer) return <Pending error={error} />;
  if (!viewer.model)
    return (
      <Empty title="No model is set">
        To ask about this {about}, start the viewer with <code>harbor view -m PROVIDER/NAME</code>.
      </Empty>
    );
  return (
    <div className="scroll">
      <div className="stack reading">
        {exchanges.map(({ question, text, usage, truncated }, index) => (
          <div key={index} className="stack">
            <p className="said verbatim">{question}</p>
            <Markdown text={text} />
            <span className="muted small">
              {format.compact(usage.inputTokens + usage.outputTokens)} tokens
              {usage.costUsd !== null && ` · ${format.dollars(usage.costUsd)}`}
              {truncated && " · cut off at the model's limit"}
            </span>
          </div>
        ))}
        {asking.isPending && <p className="said verbatim">{asking.variables}</p>}
        {asking.error && <Notice tone="bad">{asking.error.message}</Notice>}
        <textarea
          aria-label="Question"
          placeholder={`Ask about this ${about}`}
          rows={3}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            send();
          }}
        />
        <div className="spread">
          <span className="muted small">
            The {about}'s files are sent to {viewer.model} with each question.
          </span>
          <button type="button" className="primary" disabled={asking.isPending || !draft.trim()} onClick={send}>
            {asking.isPending ? "Asking…" : "Ask"}
          </button>
        </div>
        {exchanges.length === 0 && !asking.isPending && (
          <div className="inline">
            {SUGGESTIONS[about].map((question) => (
              <button key={question} type="button" onClick={() => asking.mutate(question)}>
                {question}
              </button>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
