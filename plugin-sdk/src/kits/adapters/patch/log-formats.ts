/**
 * Each reader turns a test log into pairs of a test's name and its status; a later pair overrules an earlier one.
 * Benchmarks list their tests by the names that their own readers gave, so the oddities of those are kept.
 */
export const LOG_READERS = String.raw`import json, re
from xml.etree import ElementTree

PASS, FAIL, SKIP = "passed", "failed", "skipped"
PYTEST = {"PASSED": PASS, "XFAIL": PASS, "FAILED": FAIL, "ERROR": FAIL, "SKIPPED": SKIP}


def by_line(pattern, statuses, rename=lambda name: name, strip=True):
    """The pattern has the groups name and status, where STATUS stands for any of the statuses."""
    choices = "(?P<status>%s)" % "|".join(map(re.escape, statuses))
    compiled = re.compile(pattern.replace("STATUS", choices).replace("NAME", "?P<name>"))

    def read(log):
        for line in log.split("\n"):
            found = compiled.match(line.strip() if strip else line)
            if found:
                yield rename(found.group("name").strip()), statuses[found.group("status")]

    return read


def words(passed, failed, skipped=""):
    return {word: status for text, status in ((passed, PASS), (failed, FAIL), (skipped, SKIP)) for word in text.split("|") if word}


def last_of_path(name):
    return re.sub(r"^([^\[]*)\[(?=/(?!/))[^*]*(/[^/*]*)\][^\]]*$|^([^\[]*\[.*\]).*$", lambda m: m.group(3) or "%s[%s]" % m.group(1, 2), name)


summary = lambda rename=lambda name: name: by_line(r"STATUS\s+(NAME\S+)", PYTEST, rename, strip=False)
verbose = by_line(r"(NAME\S+)\s+STATUS", PYTEST, strip=False)


def pytest_whole_names(log):
    for line in log.split("\n"):
        parts = re.sub(r"\[\d+m|[\x01-\x1f]", "", line.split(" - ")[0] if "FAILED" in line[:12] else line).split()
        if len(parts) > 1 and parts[0] in PYTEST:
            yield " ".join(parts[1:]), PYTEST[parts[0]]
        elif len(parts) > 1 and parts[-1] in PYTEST:
            yield " ".join(parts[:-1]), PYTEST[parts[-1]]


def pytest_any(log):
    for line in re.sub(r"\x1b\[\d+m", "", log).split("\n"):
        line = re.sub(r"^\[gw\d+\]\s+(\[\s*\d+%\]\s+)?", "", line)
        yield from verbose(line)
        yield from summary()(line)


def unittest(log):
    """What a test prints may come between its name and its "ok"."""
    name = None
    for line in map(str.strip, log.split("\n")):
        if "--version is equivalent to version" in line:
            yield "--version is equivalent to version", PASS
        if " ... " in line:
            name = line.split(" ... ")[0]
        found = re.match(r"(.*) \.\.\. +(ok$|OK$|FAIL$|ERROR$|skipped)", line)
        if found:
            own = re.sub(r"^Applying sites\.0002_alter_domain_unique\.\.\.(?=test_no_migrations)", "", found.group(1))
            yield own, words("ok|OK", "FAIL|ERROR", "skipped")[found.group(2)]
        elif re.match(r"(FAIL|ERROR):\s+\S", line):
            yield line.split()[1], FAIL
        elif line.startswith("ok") and name:
            yield name, PASS
    for found in re.finditer(r"(?m)^(.*?) \.\.\. Testing against Django installed in [\s\S]*? silenced\)\.\nok$", log):
        yield found.group(1), PASS


def sympy(log):
    yield from ((name, FAIL) for name in re.findall(r"(?m)^_* (\S+\.py:.*) _*$", log))
    yield from by_line(r"(NAMEtest_\S*)(?: .*)? STATUS$", words("ok", "F|E"))(log)


def maven(log):
    """Each test has a command of its own, which the shell's trace shows."""
    names = re.findall(r"(?m)^.*-Dtest=(\S+)", log)
    return zip(names, map(words("SUCCESS", "FAILURE").get, re.findall(r"(?m)BUILD (SUCCESS|FAILURE)\s*$", log)))


def gradle(log):
    waiting = None
    for line in map(str.strip, log.split("\n")):
        found = re.match(r"(?:([^>].+)\s+)?(PASSED|FAILED)$", line)
        if found:
            yield found.group(1) or waiting, PYTEST[found.group(2)]
            waiting = None
        elif re.match(r"[^>]\S*\s+>\s+\S+$", line):
            waiting = line


def phpunit(log):
    suite, result = None, by_line(r"STATUS(NAME.*)", words("✔", "✘", "↩"))
    for line in log.split("\n"):
        heading = re.match(r"(\w.+) \(.+\)$", line)
        suite = heading.group(1) if heading else suite
        yield from (("%s > %s" % (suite, name), status) for name, status in result(line))


def karma(log):
    suites, depth = [], -1
    for line in log.partition("Starting browser")[2].partition("\nSUMMARY:")[0].split("\n")[1:]:
        found = re.match(r"(\s*)([✔✖])?\s(.*)", line)
        indent, mark, name = found.groups() if found else ("", "", "")
        if mark:
            yield " > ".join(suites + [name]), words("✔", "✖")[mark]
        elif indent and len(indent) != depth:
            suites, depth = suites + [name] if len(indent) > depth else suites[:-1], len(indent)


def doctest(log):
    report = re.search(r"(?s)<doctest.*?</doctest>", log)
    for case in ElementTree.fromstring(report.group()).iter("TestCase") if report else ():
        for part in case.iter("SubCase"):
            passed = all(check.get("success") == "true" for check in part.iter("Expression"))
            yield "%s > %s" % (case.get("name"), part.get("name")), PASS if passed else FAIL


def report(log):
    """One name may be in it twice, and then a pass stands."""
    return ((test["name"], PASS) for test in json.loads(log)["tests"] if test["status"] == "PASSED")


READERS = {
    "pytest": summary(),
    "pytest-options": summary(last_of_path),
    "pytest-matplotlib": summary(lambda name: name.replace("MouseButton.LEFT", "1").replace("MouseButton.RIGHT", "3")),
    "pytest-whole-names": pytest_whole_names,
    "pytest-any": pytest_any,
    "unittest": unittest,
    "sympy": sympy,
    "gotest": by_line(r"--- STATUS: (NAME.+) \(.+\)$", words("PASS", "FAIL", "SKIP")),
    "cargo": by_line(r"test\s+(NAME\S+)\s+\.\.\.\s+STATUS$", words("ok", "FAILED")),
    "jest": by_line(r"STATUS\s(NAME.+?)(?:\s\(\d+\s*m?s\))?$", words("✓", "✕", "○")),
    "jest-json": by_line(r"\[STATUS\]\s(NAME.+)", words("PASSED", "FAILED")),
    "vitest": by_line(r"STATUS\s(NAME.+?)(?:\s(?:\d+\s*m?s?|\[skipped\]))?$", words("✓", "×", "↓")),
    "tap": by_line(r"STATUS \d+ (NAME.+)", words("ok", "not ok")),
    "karma": karma,
    "redis": by_line(r"\[STATUS\]:\s(NAME.+?)(?:\s\(\d+\s*m?s\)|\s+in\s+\S+\.tcl)?$", words("ok", "err", "skip|ignore")),
    "automake": by_line(r"STATUS:\s(NAME.+)", words("PASS", "FAIL")),
    "micropython": by_line(r"STATUS\s+(NAME.+)", words("pass", "FAIL", "skip")),
    "googletest": by_line(r".*\[\s*STATUS\s*\]\s(NAME.*)\s\(.*\)$", words("OK", "FAILED")),
    "doctest": doctest,
    "maven": maven,
    "ant": by_line(r"\[junit\]\s+\[STATUS\]\s+(NAME.*)", words("PASS", "FAIL|ERR")),
    "gradle": gradle,
    "phpunit": phpunit,
    "minitest": by_line(r"(NAME.+)\. .*=.*STATUS", words(".", "F|E")),
    "cucumber": by_line(r"(NAME.*) \.+STATUS", words(".", "F")),
    "test-unit": by_line(r"(?:test: )?(NAME.+):\s+STATUS(?:(?<=\.)|\b)", words(".", "E|F", "O")),
    "rspec": by_line(r"(NAME.+) - STATUS", words("passed", "failed")),
    "report": report,
}
`;

/** `report` is no log but a file: the script writes `{"tests": [{"name", "status"}]}` to `$TEST_REPORT`. */
export type LogFormat =
  | `pytest${"" | "-options" | "-matplotlib" | "-whole-names" | "-any"}`
  | "unittest"
  | "sympy"
  | "gotest"
  | "cargo"
  | "jest"
  | "jest-json"
  | "vitest"
  | "tap"
  | "karma"
  | "redis"
  | "automake"
  | "micropython"
  | "googletest"
  | "doctest"
  | "maven"
  | "ant"
  | "gradle"
  | "phpunit"
  | "minitest"
  | "cucumber"
  | "test-unit"
  | "rspec"
  | "report";
