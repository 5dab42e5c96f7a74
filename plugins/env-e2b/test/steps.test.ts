import { expect, test } from "vitest";
import { addSteps, baseOf, cannotBuild } from "../src/steps.ts";

function callsFor(dockerfile) {
  const calls = [];
  const builder = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          calls.push([name, ...args]),
    },
  );
  addSteps(builder, dockerfile, { env: { PATH: "/bin" }, user: "", workdir: "/base" });
  return calls.slice(3);
}

test("each instruction means what it does to Docker", () => {
  const dockerfile = `ARG TAG=3
FROM python:\${TAG} AS only
ARG TAG
ARG PATH=/ignored
ENV PATH="/opt/my bin:$PATH" V=$TAG
ENV OLD two  words
WORKDIR sub
COPY --chown=app --chmod=750 a ../../../etc/b .
RUN echo "a   b" \\
 && true
RUN ["echo", "it's"]
CMD ["sleep", "1"]`;
  const owned = { user: "app", mode: 0o750 };
  expect(baseOf(dockerfile).image).toBe("python:3");
  expect(cannotBuild(dockerfile)).toBeUndefined();
  expect(callsFor(dockerfile)).toEqual([
    ["setEnvs", { TAG: "3" }],
    ["setEnvs", {}],
    ["setEnvs", { PATH: "/opt/my bin:/bin", V: "3" }],
    ["setEnvs", { OLD: "two  words" }],
    ["setWorkdir", "/base/sub"],
    ["copy", "a", "/base/sub/", owned],
    ["copy", "etc/b", "/base/sub/", owned],
    ["runCmd", 'echo "a   b"  && true'],
    ["runCmd", "echo 'it'\\''s'"],
  ]);
});

test.each([
  ["FROM b", "a second FROM"],
  ["COPY --from=b /x /x", "COPY --from"],
  ["ADD x.tar /", "ADD"],
  ["RUN --mount=type=cache,target=/x true", "RUN --mount"],
  ["RUN cat <<EOF\nx\nEOF", "a here-document"],
  ["ENV A='$x'", "a literal $"],
])("a template cannot express %j", (line, reason) => {
  expect(cannotBuild(`FROM a\n${line}\n`)).toContain(reason);
});
