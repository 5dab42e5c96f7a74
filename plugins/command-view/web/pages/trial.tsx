import { type Answer, useApi, useRefreshOnChange } from "../app/api.ts";
import * as format from "../app/format.ts";
import { urlOf } from "../app/urls.ts";
import { Ask } from "../parts/ask.tsx";
import { CritiqueBody } from "../parts/critique.tsx";
import { FileView, FolderBrowser } from "../parts/files.tsx";
import { Heading } from "../parts/heading.tsx";
import { OutcomeBadge } from "../parts/outcome.tsx";
import { Notice, Pending } from "../parts/states.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { Artifacts } from "../trial/artifacts.tsx";
import { CompareButton } from "../trial/compare-button.tsx";
import { Conversation } from "../trial/conversation.tsx";
import { Failures } from "../trial/failures.tsx";
import { Sidebar } from "../trial/sidebar.tsx";
import { Timeline } from "../trial/timeline.tsx";
import { Verifier } from "../trial/verifier.tsx";

export type Trial = Answer<"trial">;

function trailOf({ id, latestId, jobId, name }: Trial) {
  const trail: [string, string][] = [["Jobs", "/"]];
  if (jobId) trail.push([format.lastPart(jobId), urlOf("job", jobId)]);
  if (id !== latestId) trail.push([name, urlOf("trial", latestId)]);
  return trail;
}

export function TrialPage({ id }: { id: string }) {
  const { data: trial, error } = useApi("trial", { id });
  useRefreshOnChange(trial?.live);
  if (!trial) return <Pending error={error} />;
  const { critique, facts, live } = trial;
  const isEarlier = id !== trial.latestId;
  const failedChecks = Object.values(critique?.checks ?? {}).filter(({ outcome }) => outcome === "fail");
  return (
    <>
      <Heading
        title={isEarlier ? `Attempt ${format.lastPart(id)}` : trial.name}
        trail={trailOf(trial)}
        badge={<OutcomeBadge of={trial} />}
      >
        <CompareButton id={id} />
      </Heading>
      <div className="with-sidebar">
        <div className="fill spaced">
          {isEarlier && <Notice tone="plain">A later attempt replaced this one, so it is not in the score.</Notice>}
          <Timeline phases={trial.phases} />
          <Failures trial={trial} />
          <Tabs
            tabs={[
              { label: "Trajectory", content: <Conversation id={id} live={live} /> },
              { label: "Verifier", content: <Verifier trial={trial} /> },
              { label: "Artifacts", content: <Artifacts trial={trial} /> },
              { label: "Files", content: <FolderBrowser id={id} first="trial.log" live={live} /> },
              trial.lock !== undefined && {
                label: "Lock",
                content: <FileView id={`${id}/lock.json`} name="lock.json" live={live} />,
              },
              critique && {
                label: "Critique",
                count: failedChecks.length,
                content: (
                  <div className="scroll reading">
                    <CritiqueBody critique={critique} />
                  </div>
                ),
              },
              facts && { label: "Ask", content: <Ask id={id} about="trial" /> },
            ]}
          />
        </div>
        <Sidebar trial={trial} />
      </div>
    </>
  );
}
