import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import { badData, defineBenchmark, filesUnder, sqlQuery, textField } from "@harbor/plugin-sdk/adapters";

const NOTES = "database_description";

const bird = defineBenchmark({
  name: "bird",
  title: "BIRD",
  description: "Answer a question with an SQLite query.",
  family: "SQL",
  org: "birdsql",
  authors: ["Jinyang Li et al."],
  license: "CC-BY-SA-4.0",
  homepage: "https://bird-bench.github.io",
  splits: { dev: { size: 1534, path: "dev.json" } },
  options: z.strictObject({
    databases: z.string().optional().describe("The folder of databases. Default: dev_databases, beside the questions."),
    seconds: z.number().positive().default(600).describe("Each query's processor time."),
  }),
  record: z.object({
    question_id: textField,
    db_id: z.string().regex(/^\w[\w.-]*$/, "must be a folder's name"),
    question: textField,
    evidence: z.string().nullish(),
    SQL: textField,
    difficulty: z.string().nullish(),
  }),
  task({ question_id, db_id, question, evidence, SQL, difficulty }, { raw, options }) {
    const folder = resolve(options.databases ?? join(dirname(raw.path), "dev_databases"), db_id);
    const database = join(folder, `${db_id}.sqlite`);
    if (!existsSync(database))
      throw badData(
        `${raw.where} needs ${database}, which is not there.`,
        "Unzip dev_databases.zip, or name its folder with --dk databases=PATH.",
      );
    const hasNotes = existsSync(join(folder, NOTES));
    return sqlQuery({
      id: question_id,
      question: [
        question,
        evidence?.trim() && `Evidence: ${evidence}`,
        hasNotes && `The columns are described in \`/app/${NOTES}\`.`,
      ]
        .filter(Boolean)
        .join("\n\n"),
      database,
      reference: SQL,
      support: hasNotes ? filesUnder(join(folder, NOTES), `${NOTES}/`) : {},
      seconds: options.seconds,
      metadata: { difficulty, category: "sql", database: db_id },
      agent: { timeout_sec: 3600 },
    });
  },
});

export default definePlugin({ adapters: { bird } });
