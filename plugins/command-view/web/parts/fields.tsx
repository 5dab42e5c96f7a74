// Controls whose value is in the address.
import { type ReactNode, useRef } from "react";
import { useKeys } from "../app/keys.ts";
import { setParams, useParams } from "../app/urls.ts";

export function Search({ param = "q", label, onEnter }: { param?: string; label: string; onEnter?(): void }) {
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.select() });
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      value={useParams()[param] ?? ""}
      onChange={({ target }) => setParams({ [param]: target.value })}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Enter" || key === "Escape") currentTarget.blur();
        if (key === "Enter") onEnter?.();
      }}
    />
  );
}

interface ChoiceProps {
  param: string;
  label: string;
  /** Values that a new choice makes meaningless. */
  resets?: string[];
  children: ReactNode;
}

export function Choice({ param, label, resets = [], children }: ChoiceProps) {
  const value = useParams()[param] ?? "";
  const cleared = Object.fromEntries(resets.map((name) => [name, undefined]));
  return (
    <select
      aria-label={label}
      className={value && "chosen"}
      value={value}
      onChange={({ target }) => setParams({ ...cleared, [param]: target.value })}
    >
      {children}
    </select>
  );
}

export const Bound = ({ param, label }: { param: string; label: string }) => (
  <input
    type="number"
    step="any"
    aria-label={label}
    placeholder={param}
    value={useParams()[param] ?? ""}
    onChange={({ target }) => setParams({ [param]: target.value })}
  />
);
