// The family "SQL": the agent writes a query, which must give the same set of rows as the reference.
import type { GeneratedFiles } from "../../../contract/task-supply.ts";
import { WALL_FACTOR } from "../code/graders/confinement.ts";
import { PYTHON_IMAGE, requiring, type TaskSpec, WORKDIR, writeFileCommand } from "../task.ts";

const [DATABASE, QUERY] = [`${WORKDIR}/db.sqlite`, `${WORKDIR}/answer.sql`];

// The verifier's fresh sandbox has its own copy of the database.
const GRADER = `import json, sqlite3, sys, time

RECURSIVE = 33
READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, RECURSIVE)


def rows(query, trusted=False):
    database = sqlite3.connect("file:${DATABASE}?mode=ro&immutable=1", uri=True)
    database.text_factory = lambda data: data.decode(errors="surrogateescape")
    database.execute("PRAGMA hard_heap_limit = 1073741824")
    if not trusted:
        # SQLite asks to update its own schema table when a query first uses a function such as json_each.
        database.set_authorizer(lambda action, table, *_: int(action not in READING and (action, table) != (sqlite3.SQLITE_UPDATE, "sqlite_master")))
    deadline = time.process_time() + checks["seconds"]
    database.set_progress_handler(lambda: time.process_time() > deadline, 1000)
    cursor = database.execute(query)
    if cursor.description is None:
        raise ValueError("it is not a query")
    return cursor


def fault():
    # If the reference fails there is no reward, and the self-check then voids the trial.
    expected, seen = set(rows(checks["reference"], trusted=True)), set()
    try:
        with open("${QUERY}", encoding="utf-8-sig") as file:
            query = file.read((1 << 20) + 1)
        if len(query) > 1 << 20:
            return "it is over 1 MiB"
        for row in rows(query):
            if row not in expected:
                return "it gives a row that it should not"
            seen.add(row)
    except (OSError, ValueError, MemoryError, sqlite3.Error, sqlite3.Warning) as error:
        return ascii(error)[:300]
    return None if seen == expected else "it misses some rows"


with open("/tests/checks.json", encoding="utf-8") as file:
    checks = json.load(file)
if sys.argv[1:] == ["selfcheck"]:
    # With half the time, so that a reference that is near its limit does not pass here by luck.
    checks["seconds"] /= 2
    set(rows(checks["reference"], trusted=True))
    sys.exit()
problem = fault()
print("Wrong: " + problem if problem else "Right.")
with open("/logs/verifier/reward.txt", "w") as file:
    file.write("0" if problem else "1")
`;

export interface SqlQuery extends Pick<TaskSpec, "id" | "metadata" | "agent"> {
  question: string;
  /** The path of an SQLite file on the host. */
  database: string;
  reference: string;
  /** More files for the agent, such as notes on the columns. */
  support?: GeneratedFiles;
  /** Each query's processor time. Default: 60. */
  seconds?: number;
}

/** The order of rows and their duplicates do not matter. The order of columns does. */
export function sqlQuery({ question, database, reference, support, seconds = 60, ...task }: SqlQuery): TaskSpec {
  const write = (query: string) => writeFileCommand(QUERY, `${query}\n`);
  return {
    ...task,
    instruction: `${question.trim()}\n\nWrite one SQLite query that answers this to \`${QUERY}\`. It must select only the columns that are asked for, in that order. The database is \`${DATABASE}\`, which Python's \`sqlite3\` module reads; \`SELECT sql FROM sqlite_master\` gives its schema. Your query will be run read-only on a clean copy.`,
    image: PYTHON_IMAGE,
    startingFiles: { ...support, "db.sqlite": { copyOf: database } },
    submission: [QUERY],
    tests: {
      "test.sh": "#!/bin/sh\nexec python3 -I -S /tests/grade.py\n",
      "harbor-selfcheck.sh": "exec python3 -I -S /tests/grade.py selfcheck\n",
      "grade.py": GRADER,
      "checks.json": JSON.stringify({ reference, seconds }),
    },
    precondition: requiring("python3"),
    solution: write(reference),
    wrongSolutions: { "another row": write("SELECT 'no such row'"), "no query": write("-- Nothing.") },
    verifier: { timeout_sec: 60 + WALL_FACTOR * seconds },
  };
}
