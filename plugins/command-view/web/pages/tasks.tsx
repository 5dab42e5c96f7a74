import { Link } from "wouter";
import { useApi } from "../app/api.ts";
import { itemsOf } from "../app/paging.ts";
import { urlOf, useParams } from "../app/urls.ts";
import { Search } from "../parts/fields.tsx";
import { Heading } from "../parts/heading.tsx";
import { Labels } from "../parts/outcome.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { VirtualList } from "../parts/virtual-list.tsx";

export function TasksPage() {
  const { data, error } = useApi("tasks", {});
  const search = useParams().q?.toLowerCase() ?? "";
  if (!data) return <Pending error={error} />;
  const tasks = data.tasks
    .filter(({ name, description, labels }) => `${name} ${description} ${labels}`.toLowerCase().includes(search))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <Heading title="Tasks" badge={<span className="tally">{data.tasks.length}</span>}>
        <Search label="Search tasks and metadata" />
      </Heading>
      <VirtualList
        label="Tasks"
        className="table tasks"
        items={itemsOf(tasks)}
        rowHeight={41}
        head={
          <>
            <span>Task</span>
            <span>Description</span>
            <span>Difficulty and category</span>
          </>
        }
        row={({ id, name, description, labels, problem }) => (
          <>
            <Link className="main covers clip" href={urlOf("task", id)} title={id}>
              {name}
            </Link>
            <span className="muted clip">{problem ?? description}</span>
            <Labels of={labels} />
          </>
        )}
        empty={
          data.tasks.length > 0 ? (
            <Empty title="No task matches" />
          ) : (
            <Empty title="There are no tasks in these folders">
              Name their folder as well, as in <code>harbor view jobs tasks</code>.
            </Empty>
          )
        }
      />
    </>
  );
}
