/** Stands in a test program's source for a secret, new in each file and grading, which it prints once every test has passed. */
export const PROOF = "@HARBOR_PROOF@";

export const BUILD_SECONDS = 60;

/** Builds a test program with the solution in it, and runs that confined. */
export const PROGRAM_GRADER = `
BUILD_SECONDS = ${BUILD_SECONDS}
proofs = []


def with_proof(text):
    if "${PROOF}" in text:
        proofs.append(os.urandom(16).hex())
        return text.replace("${PROOF}", proofs[-1])
    return text


def seal_programs():
    """A program holds its secret, so it may be run but not read, not even by way of /proc/self/exe."""
    for folder, _, names in os.walk(WORK):
        for path in (folder + "/" + name for name in names if name.endswith(".bin")):
            if HAS_USERS:
                os.chown(path, 0, 0)
            os.chmod(path, 0o111)


seconds, checks = int(sys.argv[1]), read_checks()
accept_submission(checks)
for stage in checks["build"]:
    place({path: with_proof(text) for path, text in stage.get("files", {}).items()})
    allow(BUILD_SECONDS)
    if not succeeds(start(program("sh", "-ec", stage.get("command", "")), BUILD_SECONDS, [None, OUTPUT, OUTPUT])):
        finish(False, "it does not build")
seal_programs()
allow(seconds)
if not succeeds(start(program("sh", "-ec", checks["run"]), seconds, [None, OUTPUT, OUTPUT])):
    finish(False, "a test failed, or ran out of time")
printed = contents(OUTPUT)
reached_end = proofs and all(proof in printed for proof in proofs)
finish(reached_end, "every test" if reached_end else "the program ended before its last test")
`;

/** Runs the solution once for each case, confined, and compares what it printed. */
export const CASES_GRADER = String.raw`
from decimal import Decimal


def same_lines(actual, expected):
    actual, expected = ([line.strip() for line in text.strip().split("\n")] for text in (actual, expected))
    numbers = lambda line: [Decimal(token) for token in line.split()]
    return len(actual) == len(expected) and all(a == b or numbers(a) == numbers(b) for a, b in zip(actual, expected))


def same_json(actual, expected):
    return json.loads(actual) == json.loads(expected)


seconds, checks = int(sys.argv[1]), read_checks()
accept_submission(checks)
same = {"lines": same_lines, "json": same_json}[checks["compare"]]
for number, case in enumerate(checks["cases"], 1):
    given, printed = os.memfd_create("input"), os.memfd_create("printed")
    os.pwrite(given, case["input"].encode(), 0)
    allow(seconds)
    if not succeeds(start(program(*checks["run"]), seconds, [given, printed, OUTPUT])):
        finish(False, "case %d crashed, or ran out of time" % number)
    try:
        right = same(contents(printed), case["output"])
    except (ArithmeticError, ValueError, RecursionError):
        right = False
    if not right:
        finish(False, "case %d has the wrong answer" % number)
    os.close(given)
    os.close(printed)
finish(True, "every case")
`;
