/** All that the benchmark's tests use of pytest and of their own loader, so that the image needs neither. */
export const PYTEST = `import json, sys, types

class Skipped(Exception):
    pass

class approx:
    def __init__(self, expected, abs):
        self.expected, self.tolerance = expected, abs

    def __eq__(self, actual):
        return abs(actual - self.expected) <= self.tolerance

def skip(reason):
    raise Skipped

def parametrize(names, rows):
    return lambda test: setattr(test, "rows", rows) or test

module = types.SimpleNamespace
sys.modules["pytest"] = module(use_correct=False, run_slow=False, approx=approx, skip=skip, mark=module(parametrize=parametrize))
sys.modules["load_testdata"] = module(load_json_testcases=lambda name: [json.loads(line) for line in CASES.splitlines()])
`;

export const RUN_TESTS = `runs = [(test, row) for name, test in list(globals().items()) if name.startswith("test") and callable(test) for row in getattr(test, "rows", [()])]
assert runs, "there are no tests"
for test, row in runs:
    try:
        test(*row)
    except Skipped:
        pass
`;
