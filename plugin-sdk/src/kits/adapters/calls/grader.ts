import { LITERALS } from "./literals.ts";

/** Python, whose JSON reader tells `5` from `5.0`. Among accepted values, `""` means that the value may be left out. */
export const CALLS_GRADER = String.raw`import json, re, signal
${LITERALS}

TYPES = {
    name: kind
    for kind, names in {
        str: "string String char any", int: "integer byte short long Bigint", float: "float double",
        bool: "boolean Boolean", list: "array tuple Array ArrayList", dict: "dict HashMap",
    }.items()
    for name in names.split()
}


def loose(value):
    return re.sub(r"[ ,./\-_*^]", "", value).lower().replace("'", '"') if type(value) is str else value


def type_given(accepted):
    """Where this is not the declared type, the accepted value is most often a variable's name."""
    return next((type(value) for value in accepted if value != ""), None)


def items_fit(values, kind, option):
    return type(option) is not list or all(type(value) in (kind, type_given(option)) for value in values)


def same_dict(given, option):
    return (
        type(given) is dict and type(option) is dict
        and all(loose(value) in map(loose, option.get(key, ())) for key, value in given.items())
        and all(key in given or "" in accepted for key, accepted in option.items())
    )


def accepts(language, schema, value, accepted):
    kind = TYPES[schema["type"]]
    item = schema.get("items", {}).get("type") if kind is list else None
    if language != "python":
        if type(value) is not str:
            return False
        value = (java if language == "java" else javascript)(value, schema["type"], item)
    elif kind is float and type(value) is int:
        value = float(value)
    typed = type(value) is kind and (not item or any(items_fit(value, TYPES[item], option) for option in accepted))
    if not typed and (type(value) is kind or type(value) is not type_given(accepted)):
        return False
    if type_given(accepted) not in (None, kind):
        return value in accepted
    if kind is dict:
        return any(same_dict(value, option) for option in accepted)
    if item and TYPES[item] is dict:
        return any(len(option) == len(value) and all(map(same_dict, value, option)) for option in accepted)
    if kind is list:
        return any(list(map(loose, value)) == list(map(loose, option)) for option in accepted)
    return loose(value) in map(loose, accepted)


def same_call(checks, call, wanted):
    [(name, arguments)], [(wanted_name, accepted)] = call.items(), wanted.items()
    function = next((each for each in checks["functions"] if each["name"] == wanted_name), checks["functions"][0])
    schemas = function["parameters"]["properties"]
    needed = function["parameters"].get("required", []) + [key for key in accepted if "" not in accepted[key]]
    return (
        name in (function["name"], function["name"].replace(".", "_"))
        and all(key in arguments for key in needed)
        and all(
            key in schemas and key in accepted and accepts(checks["language"], schemas[key], value, accepted[key])
            for key, value in arguments.items()
        )
    )


def fault(checks, calls):
    """What is wrong with the calls, or None."""
    if type(calls) is not list or not all(type(call) is dict and [*map(type, call.values())] == [dict] for call in calls):
        return "it is not a list of calls"
    if checks["expected"] == "any":
        return None if calls else "it has no call"
    expected = [] if checks["expected"] == "none" else checks["expected"]["ground_truth"]
    if len(calls) != len(expected):
        return "it has %d calls, and not %d" % (len(calls), len(expected))
    unused = list(calls)
    for wanted in expected:
        at = next((at for at, call in enumerate(unused) if same_call(checks, call, wanted)), None)
        if at is None:
            return "no call matches " + json.dumps(wanted)
        del unused[at]


def out_of_time(*_):
    raise ValueError("it takes too long to read")


if __name__ == "__main__":
    with open("/tests/checks.json", encoding="utf-8") as file:
        checks = json.load(file)
    signal.signal(signal.SIGVTALRM, out_of_time)
    signal.setitimer(signal.ITIMER_VIRTUAL, 5)
    try:
        with open("/app/result.json", encoding="utf-8-sig") as file:
            text = file.read((1 << 20) + 1)
        problem = "it is over 1 MiB" if len(text) > 1 << 20 else fault(checks, json.loads(text))
    except (OSError, ValueError, OverflowError, RecursionError) as error:
        problem = ascii(str(error)[:200])
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print("Wrong: " + problem if problem else "Right.")
    with open("/logs/verifier/reward.txt", "w") as file:
        file.write("0" if problem else "1")
`;
