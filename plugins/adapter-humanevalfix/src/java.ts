import { JAVAC, PROOF, programTests, QUICK_JVM, TOOLCHAINS } from "@harbor/plugin-sdk/adapters";
import { argumentsOf, entrySignature, type Problem, repair } from "./problem.ts";

// Copies a result into the JDK's own classes, which leaves behind any `equals` of the solution's.
const RUNNER = `import java.util.*;
public class Runner {
  @SuppressWarnings("unchecked")
  static <T> T plain(T value) {
    if (value instanceof List<?> list) {
      var copy = new ArrayList<Object>();
      for (Object item : list) copy.add(plain(item));
      return (T) copy;
    }
    if (value instanceof Map<?, ?> map) {
      var copy = new LinkedHashMap<Object, Object>();
      map.forEach((key, item) -> copy.put(plain(key), plain(item)));
      return (T) copy;
    }
    if (value instanceof Optional<?> optional) return (T) optional.map(Runner::plain);
    if (value == null || value instanceof String || value instanceof Boolean || value instanceof Character) return value;
    if (value instanceof Number && value.getClass().getClassLoader() == null) return value;
    throw new AssertionError("not a plain value: " + value.getClass());
  }
  public static void main(String[] arguments) throws Exception {
    new java.io.File("Runner.class").delete();
    Main.main(arguments);
    System.out.println("${PROOF}");
    System.exit(0);
  }
}
`;

/** The solution goes in a package of its own, so that its classes cannot stand in for those that the tests use. */
export function java(problem: Problem) {
  const { declaration, name, test } = problem;
  const values = argumentsOf(problem);
  const imports = (declaration.match(/^import .*\n/gm) ?? []).join("");
  const entry = entrySignature(problem).replace(/\s*throws .*/, "");
  const thrown = /throws [\w, ]+(?=\{\s*$)/.exec(declaration)?.[0] ?? "";
  return programTests({
    ...repair(problem, "Solution.java"),
    image: TOOLCHAINS.java,
    build: [
      {
        files: {
          "solution/Entry.java": `package solution;\n${imports}public class Entry { ${entry} ${thrown} { return new Solution().${name}(${values}); } }\n`,
          "Main.java": `${declaration}return Runner.plain(new solution.Entry().harbor_entry(${values})); } }\n${test}`,
          "Runner.java": RUNNER,
        },
        command: `{ printf 'package solution; '; cat Solution.java; } >solution/Solution.java; rm Solution.java
${JAVAC} *.java solution/*.java; rm *.java`,
      },
    ],
    run: `java ${QUICK_JVM.join(" ")} -cp . Runner`,
  });
}
