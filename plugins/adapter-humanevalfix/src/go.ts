import { PROOF, programTests, TOOLCHAINS } from "@harbor/plugin-sdk/adapters";
import { type Problem, repair } from "./problem.ts";

const PACKAGES = "bytes crypto/md5 fmt math math/rand os reflect regexp sort strconv strings time".split(" ");

/** Go refuses an unused import, and the records' own lists are made for one file that holds the tests too. */
function withImports(code: string, ...more: string[]): string {
  const bare = code.replace(/\/\/.*/g, "");
  const used = PACKAGES.filter((path) => new RegExp(`\\b${path.split("/").pop()}\\.[A-Z]`).test(bare));
  return [...used, ...more].map((path) => `import "${path}"\n`).join("") + code;
}

// All that the tests use of `testing` and testify.
const ASSERT = `type asserter struct{}
func (asserter) Equal(expected, actual interface{}, _ ...interface{}) {
  if !reflect.DeepEqual(expected, actual) { fmt.Printf("expected %#v, got %#v\\n", expected, actual); os.Exit(1) }
}`;

/** The reference of Go/95 stops at a map's second key, and so passes or fails by the map's random order. */
const mended = ({ task_id, canonical_solution }: Problem) =>
  task_id === "Go/95" ? canonical_solution.replace(/ else \{\s+break\s+\}(?=\s+\}\s+return)/, "") : canonical_solution;

/** The solution is a package of its own, so nothing that it declares is in the tests' scope. */
export function go(problem: Problem) {
  const { prompt, declaration, name, test } = problem;
  const helpers = (prompt.match(/^func [\s\S]*?^}\n/gm) ?? []).join("");
  const tests = `${helpers}${ASSERT}\nvar ${name} = solution.${name}
${test.replace(/func \w+\(t \*testing\.T\)/, "func runTests()").replace("assert.New(t)", "asserter{}")}
func main() { runTests(); fmt.Println("${PROOF}") }\n`;
  return programTests({
    ...repair(
      { ...problem, canonical_solution: mended(problem) },
      "solution.go",
      (body) => `package main\n\n${withImports(helpers + declaration + body)}`,
    ),
    image: TOOLCHAINS.go,
    build: [
      {
        files: {
          "main.go": `package main\n${withImports(tests, "task/solution")}`,
        },
        command: `mkdir solution; sed 's/^package main/package solution/' solution.go >solution/solution.go; rm solution.go
go mod init task; CGO_ENABLED=0 go build -o tests.bin .; rm -r main.go .cache`,
      },
    ],
    run: "./tests.bin",
  });
}
