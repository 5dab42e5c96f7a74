import type { Trial } from "../pages/trial.tsx";
import { FolderBrowser } from "../parts/files.tsx";
import { Notice } from "../parts/states.tsx";

const isArtifact = (path: string) => /^(steps\/[^/]+\/)?artifacts\/(?!manifest\.json$)/.test(path);

export function Artifacts({ trial }: { trial: Trial }) {
  const remarks = trial.steps.flatMap(({ step, manifest }) =>
    manifest.flatMap(({ source, status, reason, skipped = [], masked }) =>
      [
        (status === "failed" || status === "skipped") && `was not collected${reason ? `: ${reason}` : "."}`,
        skipped.length > 0 && `lacks ${skipped.join(", ")}`,
        masked && "held a secret, which is masked here.",
      ].flatMap((remark) => (remark ? `${step ? `${step}: ` : ""}${source} ${remark}` : [])),
    ),
  );
  return (
    <>
      {remarks.length > 0 && (
        <div className="failures">
          <Notice>
            <p className="verbatim">{remarks.join("\n")}</p>
          </Notice>
        </div>
      )}
      <FolderBrowser id={trial.id} keep={isArtifact} live={trial.live} />
    </>
  );
}
