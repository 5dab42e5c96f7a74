/** Stands in a test program's source for a secret, new in each grading, which it prints once every test has passed. */
export const PROOF = "@HARBOR_PROOF@";

export const BUILD_SECONDS = 60;

/** Builds a test program with the solution in it, and runs that confined. */
export const PROGRAM_GRADER = `
BUILD_SECONDS = ${BUILD_SECONDS}
seconds, checks = int(sys.argv[1]), read_checks()
require(*checks["programs"])
accept_submission(checks)
proof = os.urandom(16).hex()
for stage in checks["build"]:
    place({path: text.replace("${PROOF}", proof) for path, text in stage.get("files", {}).items()})
    allow(BUILD_SECONDS)
    if not succeeds(start(program("sh", "-ec", stage.get("command", "")), BUILD_SECONDS, [None, OUTPUT, OUTPUT])):
        finish(False, "it does not build")
allow(seconds)
if not succeeds(start(program("sh", "-ec", checks["run"]), seconds, [None, OUTPUT, OUTPUT])):
    finish(False, "a test failed, or ran out of time")
reached_end = proof in contents(OUTPUT)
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
require(checks["run"][0])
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
