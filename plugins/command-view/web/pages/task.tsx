import { Link } from "wouter";
import { type Answer, useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { urlOf } from "../app/urls.ts";
import { Attempts } from "../job/grid.tsx";
import { Ask } from "../parts/ask.tsx";
import { FolderBrowser } from "../parts/files.tsx";
import { Facts, Heading } from "../parts/heading.tsx";
import { Markdown } from "../parts/markdown.tsx";
import { Empty, Notice, Pending } from "../parts/states.tsx";
import { Tabs } from "../parts/tabs.tsx";

function TaskTrials({ task }: { task: string }) {
  const { data, error } = useApi("taskTrials", { task });
  if (!data) return <Pending error={error} />;
  if (data.jobs.length === 0) return <Empty title="No job here has run this task" />;
  return (
    <div className="scroll">
      <div className="card">
        <table>
          <thead>
            <tr>
              <th>Job</th>
              <th>Agent</th>
              <th>Trials of any version of the task</th>
            </tr>
          </thead>
          <tbody>
            {data.jobs.flatMap(({ id, cells }) =>
              cells.map((cell) => {
                const url = urlOf("job", id, { tab: "trials", task, group: cell.group });
                return (
                  <tr key={url}>
                    <td>
                      <Link className="main" href={url}>
                        {format.lastPart(id)}
                      </Link>
                    </td>
                    <td className="muted">{format.group(cell.group)}</td>
                    <td>
                      <Attempts cell={cell} restUrl={url} />
                    </td>
                  </tr>
                );
              }),
            )}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Settings({ task: { description, labels, loaded } }: { task: Answer<"task"> }) {
  const [step] = loaded?.steps.length === 1 ? loaded.steps : [];
  const keys = [...new Set(labels.map(([key]) => key))];
  const valuesOf = (wanted: string) => labels.flatMap(([key, value]) => (key === wanted ? value : [])).join(", ");
  return (
    <aside>
      <section>
        <h3>Task</h3>
        <p>{description}</p>
        <Facts
          of={[
            ["Version", loaded?.version],
            ["Digest", format.shortDigest(loaded?.digest)],
            ["Image", loaded?.image],
            ["Network", loaded?.network],
            ["Verifier", step?.verifierMode],
            ["Agent's time", step?.agentTimeoutSec && format.duration(step.agentTimeoutSec)],
            ["Verifier's time", step?.verifierTimeoutSec && format.duration(step.verifierTimeoutSec)],
          ]}
        />
      </section>
      {keys.length > 0 && (
        <section>
          <h3>Metadata</h3>
          <Facts of={keys.map((key) => [key, valuesOf(key)])} />
        </section>
      )}
      {loaded && loaded.warnings.length > 0 && (
        <section>
          <h3>Warnings</h3>
          <p className="muted small verbatim">{loaded.warnings.join("\n\n")}</p>
        </section>
      )}
    </aside>
  );
}

export function TaskPage({ id }: { id: string }) {
  const { data: task, error } = useApi("task", { id });
  if (!task) return <Pending error={error} />;
  const instruction = task.loaded?.steps.map(({ name, instruction }) => (
    <section key={name} className="stack">
      {name && <h2>Step {name}</h2>}
      <Markdown text={instruction} />
    </section>
  ));
  return (
    <>
      <Heading title={task.name} trail={[["Tasks", "/tasks"]]} />
      <div className="with-sidebar">
        <div className="fill spaced">
          {task.problem && <Notice tone="bad">{task.problem}</Notice>}
          <Tabs
            tabs={[
              instruction && {
                label: "Instruction",
                content: <div className="scroll stack reading">{instruction}</div>,
              },
              { label: "Files", content: <FolderBrowser id={id} first="task.toml" /> },
              { label: "Trials", content: <TaskTrials task={task.name} /> },
              task.loaded && { label: "Ask", content: <Ask id={id} about="task" /> },
            ]}
          />
        </div>
        <Settings task={task} />
      </div>
    </>
  );
}
