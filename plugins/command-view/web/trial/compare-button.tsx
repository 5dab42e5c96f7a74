import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import * as format from "../app/format.ts";
import { useKeys } from "../app/keys.ts";
import { compareUrl } from "../app/urls.ts";

/** Picks one trial, and then opens it beside another from any job. */
export function CompareButton({ id }: { id: string }) {
  const [picked, setPicked] = useState(() => sessionStorage.getItem("picked") ?? "");
  function press() {
    const next = picked ? "" : id;
    sessionStorage.setItem("picked", next);
    setPicked(next);
    if (picked && picked !== id) navigate(compareUrl(picked, id));
  }
  useKeys({ c: press });
  return (
    <button type="button" className={picked && "primary"} onClick={press}>
      {!picked
        ? "Pick to compare"
        : picked === id
          ? "Picked: now open another"
          : `Compare with ${format.lastPart(picked)}`}
    </button>
  );
}
