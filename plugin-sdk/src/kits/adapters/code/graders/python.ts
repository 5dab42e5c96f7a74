/** Runs Python tests in the grader, against a solution in a confined child. Only plain values and handles cross. */
export const PYTHON_GRADER = String.raw`
import builtins, collections, operator

SEQUENCES = {kind.__name__: kind for kind in (list, tuple, set, frozenset, collections.deque, bytes, bytearray)}
MAPPINGS = {kind.__name__: kind for kind in (collections.Counter, collections.OrderedDict, dict)}
BINARY = "eq ne lt le gt ge add sub mul truediv floordiv mod and or xor".split()
OPERATIONS = {
    **{"__%s__" % name: getattr(operator, "__%s__" % name) for name in BINARY + ["neg", "abs", "getitem", "setitem"]},
    **{"__%s__" % call.__name__: call for call in (bool, len, iter, next, reversed, str, repr, hash, getattr, setattr)},
}


class Channel:
    """One end of the pipes. A subclass of a plain type crosses as that type, and leaves its methods behind."""

    def __init__(self, incoming, outgoing):
        self.incoming, self.outgoing = open(incoming, "rb"), open(outgoing, "wb")
        self.lent, self.borrowed = {}, {}

    def lend(self, value):
        self.lent[id(value)] = value
        return id(value)

    def encode(self, value):
        kind = type(value)
        if value is None or kind in (bool, str, float) or kind is int and abs(value) < 1 << 64:
            return value
        if kind is Remote:
            return ["yours", value._handle]
        if issubclass(kind, int):
            return ["int", hex(value)]
        if issubclass(kind, (str, float)):
            return value
        if issubclass(kind, complex):
            return ["complex", value.real, value.imag]
        if kind is range:
            return ["range", value.start, value.stop, value.step]
        if kind is type({}.keys()):
            return ["keys", *map(self.encode, value)]
        for name, base in SEQUENCES.items():
            if issubclass(kind, base):
                return [name, *map(self.encode, value)]
        for name, base in MAPPINGS.items():
            if issubclass(kind, base):
                return [name, *([self.encode(key), self.encode(item)] for key, item in value.items())]
        if kind.__name__ in ("Decimal", "Fraction"):
            return [kind.__name__, str(value)]
        if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return self.encode(value.item())
        if kind is type and getattr(builtins, value.__name__, None) is value:
            return ["type", value.__name__]
        return self.encode_object(value)

    def decode(self, data):
        if not isinstance(data, list):
            return data
        tag, *parts = data
        if tag in SEQUENCES:
            return SEQUENCES[tag](map(self.decode, parts))
        if tag in MAPPINGS:
            return MAPPINGS[tag]({self.decode(key): self.decode(item) for key, item in parts})
        if tag in ("Decimal", "Fraction"):
            return getattr(__import__("decimal" if tag == "Decimal" else "fractions"), tag)(*parts)
        if tag == "type":
            kind = getattr(builtins, parts[0])
            if not self.accepts(kind):
                raise TypeError(parts[0])
            return kind
        plain = {
            "int": lambda digits: int(digits, 16),
            "complex": complex,
            "range": range,
            "keys": lambda *keys: dict.fromkeys(map(self.decode, keys)).keys(),
            "yours": self.lent.__getitem__,
        }
        return plain[tag](*parts) if tag in plain else self.decode_object(tag, *parts)

    def send(self, *message):
        self.outgoing.write(json.dumps(message).encode() + b"\n")
        self.outgoing.flush()

    def receive(self):
        return json.loads(self.incoming.readline(MAX_BYTES))

    def serve(self, operation, sent, named):
        arguments = [self.decode(data) for data in sent]
        try:
            outcome = "value", self.encode(self.operations[operation](*arguments, **self.decode(named)))
        except Exception as error:
            outcome = "error", self.encode_error(error)
        # What a call did to its arguments goes back with its result.
        after = [self.encode(value) if type(value) in (list, dict, set) else data for value, data in zip(arguments, sent)]
        self.send(*outcome, [[index, data] for index, data in enumerate(after) if data != sent[index]])

    def ask(self, operation, *arguments, **named):
        request = "call", operation, [self.encode(value) for value in arguments], self.encode(named)
        try:
            self.send(*request)
            kind, *reply = self.receive()
            while kind == "call":
                self.serve(*reply)
                kind, *reply = self.receive()
            result = self.decode(reply[0])
            for index, data in reply[1]:
                target, value = arguments[index], self.decode(data)
                if type(target) in (list, dict, set):
                    target.clear()
                    (target.extend if type(target) is list else target.update)(value)
        except Exception:
            self.broken()
        if kind == "error":
            raise result if isinstance(result, Exception) else RuntimeError()
        return result


class Remote:
    """An object of the solution's. It never meets a plain value in a comparison, so it cannot claim to equal one."""

    def __init__(self, handle):
        object.__setattr__(self, "_handle", handle)

    def __call__(self, /, *arguments, **named):
        return solution.ask("call", self, *arguments, **named)

    def __instancecheck__(self, value):
        return type(value) is Remote and solution.ask("isinstance", value, self)

    def __enter__(self):
        return self.__getattr__("__enter__")()

    def __exit__(self, *_):
        self.__getattr__("__exit__")(None, None, None)


def forward(name):
    def method(self, *others):
        if name[2:-2] in BINARY and type(others[0]) is not Remote:
            return NotImplemented
        return solution.ask(name, self, *others)

    return method


for name in OPERATIONS:
    setattr(Remote, name, forward(name))


def call(function, /, *arguments, **named):
    return function(*arguments, **named)


class GraderEnd(Channel):
    def __init__(self, *pipes):
        super().__init__(*pipes)
        # The solution may call the functions that the tests hand it, and can do nothing else on this side.
        self.operations = {"callback": lambda handle, /, *arguments, **named: self.lent[handle](*arguments, **named)}

    def accepts(self, kind):
        return kind in (bool, int, float, str, *SEQUENCES.values(), dict) or issubclass(kind, Exception)

    def encode_object(self, value):
        if not callable(value):
            finish(False, "the tests pass a %s, which cannot reach the solution" % type(value).__name__)
        return ["function", self.lend(value)]

    def encode_error(self, error):
        kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
        return ["error", self.encode(kind), str(error)]

    def decode_object(self, tag, handle, *parts):
        remote = self.borrowed.setdefault(handle, Remote(handle))
        if tag == "object":
            return remote
        kind = self.decode(parts[0])
        if not issubclass(kind, Exception):
            raise TypeError(tag)
        if tag == "error type":
            members = {"__getattr__": lambda error, name: getattr(error.__dict__["_remote"], name)}
            return self.borrowed.setdefault((tag, handle), type(parts[1], (kind,), members))
        error = kind.__new__(kind)
        error.args, error._remote = self.decode(parts[1]), remote
        return error

    def broken(self):
        finish(False, "the solution ended, ran out of time, or answered out of turn")


class SolutionEnd(Channel):
    def __init__(self, *pipes):
        super().__init__(*pipes)
        self.operations = {**OPERATIONS, "call": call, "isinstance": isinstance, "load": self.load, "evaluate": self.evaluate}

    def load(self, name, path, preamble):
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = path
        exec(preamble, vars(module))
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), vars(module))
        return module

    def evaluate(self, expression, preamble):
        names = {}
        exec(preamble, names)
        return eval(expression, names)

    def accepts(self, kind):
        return True

    def encode_object(self, value):
        if isinstance(value, type) and issubclass(value, Exception):
            base = next(base for base in value.__bases__ if issubclass(base, Exception))
            return ["error type", self.lend(value), self.encode(base), value.__name__]
        return ["object", self.lend(value)]

    def encode_error(self, error):
        return ["error", self.lend(error), self.encode(type(error)), self.encode(error.args)]

    def decode_object(self, tag, *parts):
        if tag == "error":
            return self.decode(parts[0])(parts[1])
        return self.borrowed.setdefault(parts[0], lambda *arguments, **named: self.ask("callback", parts[0], *arguments, **named))

    def broken(self):
        os._exit(1)


def be_the_solution():
    import site

    site.main()
    sys.path.insert(0, WORK)
    channel = SolutionEnd(3, 4)
    while True:
        channel.serve(*channel.receive()[1:])


def run_tests(checks):
    modules = {name: solution.ask("load", name, path, checks["preamble"]) for name, path in checks["modules"].items()}
    for name, remote in modules.items():
        module = sys.modules[name] = type(sys)(name)
        # Python's import machinery asks a module where it is, and must not hear that from the solution.
        module.__getattr__ = lambda name, remote=remote: getattr(object if name.startswith("__") else remote, name)
    names = {"__name__": "tests", "submitted_text": lambda path: submitted(path).decode()}
    names["evaluate_confined"] = lambda expression, preamble="": solution.ask("evaluate", expression, preamble)
    exec(checks["helpers"], names)
    for name in checks["uses"]:
        names[name] = getattr(list(modules.values())[-1], name)
    exec(compile(checks["tests"], "tests", "exec"), names)


seconds = int(sys.argv[1])
requests, replies = os.pipe(), os.pipe()
# The child is a copy of this process, so it is made before the tests are read.
start(be_the_solution, seconds, [None, OUTPUT, OUTPUT, requests[0], replies[1]])
os.close(requests[0])
os.close(replies[1])
solution = GraderEnd(replies[0], requests[1])
checks = read_checks()
accept_submission(checks)
allow(seconds)
try:
    run_tests(checks)
except BaseException as error:
    trace, line = error.__traceback__, ""
    while trace:
        if trace.tb_frame.f_code.co_filename == "tests":
            line = checks["tests"].split("\n")[trace.tb_lineno - 1].strip()[:500]
        trace = trace.tb_next
    finish(False, "%s\n%r" % (line, error))
finish(True, "every test")
`;
