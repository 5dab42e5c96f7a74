import { LOG_READERS } from "./log-formats.ts";
import { CHANGE_FILE, START_REF } from "./repository.ts";

/** A script may put these around its tests, to keep the output of its build from being read as results. */
export const TEST_MARKERS = { start: ">>>>> Start Test Output", end: ">>>>> End Test Output" };

/** Files that steer a test runner, or that it loads unasked. */
const HOOKS = String.raw`(^|/)(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|(site|user)customize[^/]*|[^/]*\.(pth|pyc|egg-info|dist-info)|[^/]*_test\.go|package\.json|(jest|vitest|karma)\.conf[^/]*|\.mocharc[^/]*|phpunit\.xml[^/]*|\.rspec|\.gitattributes)(/|$)|^((src|lib)/)?(_?pytest|pluggy|unittest|tox)(\.py$|/__init__\.py$)|^bin/test$`;

export const PATCH_GRADER = String.raw`${LOG_READERS}
import os, signal, subprocess, sys, tempfile

START, CHANGE, LOGS = "${START_REF}", "${CHANGE_FILE}", "/logs/verifier"
HOOKS = re.compile(r"${HOOKS}")
TEST_ROOT = re.compile(r"((?:[^/]+/)*?(?:tests?|testing|test-data|spec|__tests__|tests?(?:_[^/]*)?\.py))(?:/|$)")
MAX_LOG_BYTES = 256 << 20


def git(*arguments):
    return os.fsdecode(subprocess.check_output(["git", "--literal-pathspecs", *arguments]))


def applies(patch):
    return subprocess.call(["git", "apply", "--cached", "--whitespace=nowarn", patch]) == 0


def restore(commit, paths):
    for at in range(0, len(paths), 200):
        git("reset", "-q", commit, "--", *paths[at : at + 200])


def is_under(path, folder):
    return (path + "/").startswith(folder + "/")


def off_limits(checks, paths):
    """The tests, their folders and the runner's hooks, but not what the reference itself has to change."""
    tests, fixed = checks["testFiles"], checks["referenceFiles"]
    # Without a test patch nothing says where the tests are, so all that is named like them is closed.
    candidates = tests if checks["hasTestPatch"] else tests + paths
    roots = {found.group(1) for found in map(TEST_ROOT.match, candidates) if found}
    closed = tests + [root for root in roots if not any(is_under(path, root) for path in fixed)]
    return [path for path in paths if any(is_under(path, each) for each in closed) or (HOOKS.search(path) and path not in fixed)]


def add_tests(checks):
    if os.path.exists("/tests/tests.patch"):
        restore(checks.get("baseCommit", START), checks["testFiles"])
        return applies("/tests/tests.patch")
    return True


def expect_tests_to_fit(checks):
    """Otherwise there is no reward, and the self-check then voids the trial."""
    os.environ["GIT_INDEX_FILE"] = tempfile.mkdtemp() + "/index"
    git("read-tree", START)
    if not add_tests(checks) or subprocess.call(checks.get("canAddTests", ":"), shell=True):
        sys.exit("The hidden tests cannot be added to this image.")


def check_out(checks):
    """Builds the tree in an index apart, so that nothing which is left out ever reaches the disk."""
    git("read-tree", START)
    if not os.path.isfile(CHANGE) or os.path.getsize(CHANGE) and not applies(CHANGE):
        return "there is no change that applies"
    dropped = off_limits(checks, git("diff-index", "--cached", "--name-only", "-z", START, "--").split("\0")[:-1])
    print("Changes left out:", ascii(dropped[:50]), flush=True)
    restore(START, dropped)
    if not add_tests(checks):
        return "the change is in the way of the tests"
    tree = git("write-tree").strip()
    del os.environ["GIT_INDEX_FILE"]
    if subprocess.call(["git", "read-tree", "--reset", "-u", tree]):
        return "the change cannot be checked out"


def run_tests(checks):
    """The script's exit status, or None if it ran out of time, and what it gave to be read."""
    report_path = tempfile.mkdtemp() + "/report.json"
    with tempfile.TemporaryFile() as log:
        environment = dict(os.environ, TEST_REPORT=report_path)
        tests = subprocess.Popen(["bash", "/tests/run.sh"], stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment, start_new_session=True)
        try:
            status = tests.wait(checks["seconds"])
        except subprocess.TimeoutExpired:
            status = None
        try:
            os.killpg(tests.pid, signal.SIGKILL)
        except OSError:
            pass
        log.seek(0)
        output = log.read(MAX_LOG_BYTES)
    sys.stdout.buffer.write(output + b"\n")
    if checks["logFormat"] == "report":
        output = open(report_path, "rb").read(MAX_LOG_BYTES) if os.path.isfile(report_path) else b""
    return status, re.sub(r"\r\n?", "\n", output.decode(errors="replace"))


def status_of(name, results):
    if name in results or name.count("[") <= name.count("]"):
        return results.get(name)
    # Some lists cut a name at a space among its parameters. It stands for all that begin so, if they agree.
    statuses = {status for other, status in results.items() if other and other.startswith(name)}
    return statuses.pop() if len(statuses) == 1 else None


def judge(checks, status, log):
    """What is wrong, or None."""
    if status is None:
        return "the tests ran out of time"
    try:
        results = dict(READERS[checks["logFormat"]](log.split("${TEST_MARKERS.start}", 1)[-1].split("${TEST_MARKERS.end}")[0]))
    except (ValueError, KeyError, TypeError, ElementTree.ParseError):
        return "the results cannot be read"
    if checks["logFormat"].startswith("pytest"):
        # A later line does not undo a failure. Names with parameters may be cut short, and so stand for several tests.
        results.update((name, FAIL) for name in re.findall(r"(?m)^FAILED ([^\s\[]+::[^\s\[]+)(?: - |$)", log))
    unmet = [name for name in checks["failToPass"] if status_of(name, results) != PASS]
    unmet += [name for name in checks["passToPass"] if status_of(name, results) not in (PASS, SKIP)]
    if unmet:
        return "%d of the required tests did not pass: %s" % (len(unmet), ascii([(name, status_of(name, results) or "missing") for name in unmet[:20]]))
    if checks.get("statusCounts") and status != 0 and FAIL not in results.values():
        return "the log shows no failure, but the tests exited with %d" % status


if __name__ == "__main__":
    with open("/tests/checks.json", encoding="utf-8") as file:
        checks = json.load(file)
    # The code under test is not to find the list of names.
    os.remove("/tests/checks.json")
    os.chdir(checks["workdir"])
    expect_tests_to_fit(checks)
    if sys.argv[1:] == ["selfcheck"]:
        sys.exit()
    problem = check_out(checks) or judge(checks, *run_tests(checks))
    for name in "reward.json", "reward.txt":
        subprocess.call(["rm", "-rf", LOGS + "/" + name])
    with open(LOGS + "/reward.txt", "w") as file:
        file.write("0" if problem else "1")
    print("Unresolved: " + problem if problem else "Resolved.")
`;
