import type { TaskImage } from "../task.ts";
import { PROOF } from "./graders/programs.ts";
import type { TestProgram } from "./index.ts";
import type { SourceFiles } from "./task.ts";

/** Docker's official images, which need no `RUN`. Each installs Mercurial, and with it the grader's `python3`. */
export const TOOLCHAINS = {
  javascript: { name: "node:20-bookworm", hostPrograms: ["python3", "node"] },
  cpp: { name: "gcc:12-bookworm", hostPrograms: ["python3", "g++"] },
  go: { name: "golang:1.22-bookworm", hostPrograms: ["python3", "go"] },
  java: { name: "gradle:8.13-jdk17-jammy", hostPrograms: ["python3", "javac", "java"] },
  rust: { name: "rust:1.83-bookworm", hostPrograms: ["python3", "rustc", "cc"] },
} satisfies Record<string, TaskImage>;

/** For what no official image holds. An engine builds it, so a `rootfs` needs tasks generated with `--image`. */
const debianImage = (...packages: string[]): TaskImage => ({
  name: "debian:bookworm-slim",
  setup: `RUN apt-get update && apt-get install -y --no-install-recommends python3 ${packages.join(" ")} && rm -rf /var/lib/apt/lists/*`,
});

/** The JVM's options for a short run. */
export const QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
export const JAVAC = `javac ${QUICK_JVM.map((option) => `-J${option}`).join(" ")} -encoding UTF-8 -proc:none -nowarn`;

const JUNIT_RUNNER = `package harbor;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.*;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

public class Runner {
  public static void main(String[] arguments) {
    new java.io.File("classes/harbor/Runner.class").delete();
    var listener = new SummaryGeneratingListener();
    var everything = DiscoverySelectors.selectClasspathRoots(java.util.Set.of(java.nio.file.Path.of("classes")));
    var request = LauncherDiscoveryRequestBuilder.request().selectors(everything);
    LauncherFactory.create().execute(request.build(), listener);
    var summary = listener.getSummary();
    summary.printFailuresTo(new java.io.PrintWriter(System.out), 5);
    if (summary.getTotalFailureCount() + summary.getTestsAbortedCount() > 0 || summary.getTestsSucceededCount() == 0) System.exit(1);
    System.out.println("${PROOF}");
    System.exit(0);
  }
}
`;

/** Runs JUnit 4 or 5 tests, with AssertJ, against every `.java` file of the task. */
export function junitProgram(tests: SourceFiles): TestProgram {
  const jars = `junit4 hamcrest assertj-core byte-buddy opentest4j apiguardian-api junit-vintage-engine
    junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine
    junit-platform-launcher`.split(/\s+/);
  const libraries = jars.map((jar) => `/usr/share/java/${jar}.jar`);
  // The libraries go first, so that a submitted class cannot stand in for one of theirs.
  const path = [...libraries, "classes"].join(":");
  const compile = `${JAVAC} -cp ${path} -d classes $(find . -name '*.java'); find . -name '*.java' -delete`;
  return {
    image: debianImage("default-jdk-headless", "junit4", "junit5", "libassertj-core-java"),
    needs: ["javac", "java", ...libraries],
    build: [{ command: compile }, { files: { ...tests, "harbor/Runner.java": JUNIT_RUNNER }, command: compile }],
    run: `java ${QUICK_JVM.join(" ")} -ea -Dfile.encoding=UTF-8 -cp ${path} harbor.Runner`,
  };
}
