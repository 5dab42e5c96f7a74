import type { Ref } from "react";

const KEYS = [
  ["j k", "Next or previous row or step"],
  ["g G", "First or last row or step"],
  ["Enter", "Open the row"],
  ["/", "Search"],
  ["n N", "Next or previous match"],
  ["1 … 9", "Choose a tab"],
  ["u", "Up to the job or the list"],
  ["c", "Pick a trial, then compare it with another"],
  ["J T L", "Jobs, tasks, leaderboards"],
  ["t", "Light or dark"],
] as const;

export const Shortcuts = ({ ref }: { ref: Ref<HTMLDialogElement> }) => (
  <dialog ref={ref} aria-label="Keyboard shortcuts">
    <form method="dialog" className="spread">
      <h2>Keyboard shortcuts</h2>
      <button type="submit">Close</button>
    </form>
    <dl className="facts">
      {KEYS.map(([keys, meaning]) => (
        <div key={keys}>
          <dt>{meaning}</dt>
          <dd>{keys.split(" ").map((key) => (key === "…" ? key : <kbd key={key}>{key}</kbd>))}</dd>
        </div>
      ))}
    </dl>
  </dialog>
);
