/**
 * Reads an argument that is given as Java or JavaScript source. It takes just the forms that the Berkeley leaderboard
 * takes, so that scores agree. What is not a literal of its type stays text, and may then be a variable's name.
 */
export const LITERALS = String.raw`
INTEGER, DECIMAL = r"-?\d+", r"-?\d+(?:\.\d+)?"
REAL = DECIMAL + r"(?:[eE][+-]?\d+)?"
WHOLE, TRUTH = ("(%s)" % INTEGER, int), ("(true|false)", lambda word: word == "true")
SCALARS = {
    "java": {
        "byte": WHOLE, "short": WHOLE, "integer": WHOLE, "long": ("(%s)[lL]" % INTEGER, int),
        "float": ("(%s)[fF]" % REAL, float), "double": ("(%s)" % REAL, float), "boolean": TRUTH,
    },
    "javascript": {
        "integer": WHOLE, "Bigint": ("(%s)n" % INTEGER, int), "float": ("(%s)" % DECIMAL, float), "Boolean": TRUTH,
    },
}


def is_quoted(source, quotes):
    return source[:1] in tuple(quotes) and source[-1] == source[0]


def scalar(language, source, kind):
    pattern, convert = SCALARS[language].get(kind, (None, None))
    found = pattern and re.match(pattern + "$", source)
    return convert(found.group(1)) if found else source


def untyped(language, source):
    source = source.strip()
    if is_quoted(source, '"' if language == "java" else "\"'"):
        return source[1:-1]
    for kind in ("boolean", "long", "float") if language == "java" else ("Boolean",):
        value = scalar(language, source, kind)
        if value is not source:
            return value
    for convert in int, float:
        try:
            return convert(source)
        except ValueError:
            pass
    return source


def java(source, kind, item=None):
    def element(text):
        if kind == "ArrayList" and item in ("char", "String"):
            return text.strip()[1:-1]
        return java(text.strip(), item) if item else untyped("java", text)

    if kind == "Array":
        found = re.search(r"new\s+\w+\[\]\s*\{(.*?)\}", source)
        return [element(text) for text in found.group(1).split(",") if text.strip()] if found else source
    if kind == "ArrayList":
        new = r"new\s+ArrayList<\w*>\("
        listed = re.search(new + r"Arrays\.asList\((.+?)\)\)", source)
        added = re.search(new + r"\)(?:\s*\{\{\s*(.+?)\s*\}\})?", source, re.S)
        if not listed and not added:
            return source
        texts = listed.group(1).split(",") if listed else re.findall(r"add\((.+?)\)", added.group(1) or "")
        return [element(text) for text in texts]
    if kind == "HashMap":
        new = r"new\s+HashMap<.*?>\s*\(\)"
        found = re.search(new + r"\s*\{\s*\{?\s*(.*?)\s*\}?\s*\}", source, re.S)
        if not found:
            return {} if re.search(new, source) else source
        return {key: untyped("java", text) for key, text in re.findall(r'put\("(.*?)",\s*(.*?)\)', found.group(1))}
    return scalar("java", source, kind)


def javascript(source, kind, item=None):
    def member(text):
        for brackets, inner in ("[]", "array"), ("{}", "dict"):
            if text[:1] + text[-1:] == brackets:
                return javascript(text, inner)
        return untyped("javascript", text.strip("'\""))

    if kind == "String":
        return source[1:-1] if is_quoted(source, "\"'") else source
    if kind == "array":
        source, rows = source.strip(), r"\s*\[.*?\]\s*(?:,\s*\[.*?\]\s*)*"
        grid = re.match(r"\[%s\]|new\s+Array\(%s\)" % (rows, rows), source)
        if grid:
            first, *others = re.findall(r"\[(.*?)\]", grid.group())
            return [[untyped("javascript", text) for text in row.split(",")] for row in [re.sub(r"^\s*\[", "", first), *others]]
        found = re.match(r"\[(.*?)\]|new\s+Array\((.*?)\)", source)
        if not found:
            return source
        inside = found.group(found.lastindex).strip()
        return [javascript(text.strip(), item) if item else untyped("javascript", text) for text in inside.split(",") if inside]
    if kind == "dict":
        found = re.match(r"\{(.*?)\}", source.strip())
        if not found:
            return source.strip()
        pairs = re.findall(r"([^:]+):\s*(.*?)(?:,\s*(?=[^,]+:)|$)", found.group(1))
        return {key.strip().strip("'\""): member(text.strip()) for key, text in pairs}
    return scalar("javascript", source, kind)
`;
