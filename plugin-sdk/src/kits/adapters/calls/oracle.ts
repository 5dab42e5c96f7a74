/** Writes calls made of accepted values, and spoils them if it is told of a flaw. It shares no code with the grader. */
export const CALLS_ORACLE = `import json, sys


def choose(accepted, required=()):
    """Leaves out what may be left out."""
    chosen = {}
    for key, options in accepted.items():
        if key in required or "" not in options:
            chosen[key] = settle(next((option for option in options if option != ""), ""))
    return chosen


def settle(value):
    if type(value) is list:
        return [settle(each) for each in value]
    return choose(value) if type(value) is dict and all(type(each) is list for each in value.values()) else value


def source(language, value, schema):
    kind, item = schema.get("type"), schema.get("items", {})
    text = lambda each: json.dumps(each, ensure_ascii=False)
    if type(value) is str:
        return value
    if type(value) not in (list, dict):
        suffixes = {"long": "L", "float": "f"} if language == "java" else {"Bigint": "n"}
        return text(value) + suffixes.get(kind, "")
    if language == "javascript":
        return text(value)
    if type(value) is dict:
        return "new HashMap<String, Object>() {{ %s }}" % " ".join("put(%s, %s);" % (text(key), text(value[key])) for key in value)
    if kind == "Array":
        return "new Object[]{%s}" % ", ".join(source(language, each, item) for each in value)
    elements = [text(each) if item.get("type") in ("String", "char") else source(language, each, item) for each in value]
    return "new ArrayList<>(%s)" % ("Arrays.asList(%s)" % ", ".join(elements) if elements else "")


def solve(checks, flaw=None):
    language, functions, expected = checks["language"], checks["functions"], checks["expected"]
    if expected in ("any", "none"):
        return [{functions[0]["name"] if functions else "f": {}}] if (expected == "any") != bool(flaw) else []
    calls = []
    for wanted in expected["ground_truth"]:
        [(name, accepted)] = wanted.items()
        function = next((each for each in functions if each["name"] == name), functions[0])
        arguments = choose(accepted, function["parameters"].get("required", ()))
        if language != "python":
            schemas = function["parameters"]["properties"]
            arguments = {key: source(language, value, schemas.get(key, {})) for key, value in arguments.items()}
        if flaw == "value":
            arguments[next(iter(arguments), "unknown")] = "no such value"
        calls.append({function["name"] + ("2" if flaw == "name" else ""): arguments})
    return calls + calls[:1] if flaw == "count" else calls


if __name__ == "__main__":
    with open("/solution/checks.json", encoding="utf-8") as checks, open("/app/result.json", "w") as result:
        json.dump(solve(json.load(checks), *sys.argv[1:]), result)
`;
