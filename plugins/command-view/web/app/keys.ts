import { useLayoutEffect } from "react";

/** Single-key shortcuts, which rest while the user types or a dialog is open. The first to claim a key gets it. */
export function useKeys(actions: Record<string, (() => void) | undefined>, applies = () => true): void {
  // A plain effect runs after the page shows, and a key pressed in between would be lost.
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const action = Object.hasOwn(actions, event.key) ? actions[event.key] : undefined;
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog[open]")) return;
      if (!applies()) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
