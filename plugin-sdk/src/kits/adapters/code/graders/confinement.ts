/** Limits are on processor time, so that a busy host fails nobody. The clock, at this multiple, catches code that waits. */
export const WALL_FACTOR = 10;

/** A precondition: the sandbox has a second user, or else allows namespaces. */
export const CAN_CONFINE = `probe=$(mktemp); chown 65534:65534 "$probe" 2>/dev/null; status=$?; rm -f "$probe"
[ $status = 0 ] || unshare -Upmf true || { echo "Grading needs root or user namespaces, to confine submitted code."; exit 1; }
`;

/**
 * The start of every grader. The grader keeps the tests and writes the reward; submitted code runs only in children
 * that can do neither. It is Python because the standard library reaches the system calls, and starts in milliseconds.
 */
export const CONFINEMENT = String.raw`import json, os, resource, signal, sys

TESTS, LOGS, NOBODY = "/tests", "/logs/verifier", 65534
MAX_BYTES = 256 << 20

WORK = "/tmp/work-" + os.urandom(6).hex()
OUTPUT = os.memfd_create("output")
children = set()


def contents(fd, limit=MAX_BYTES):
    return os.pread(fd, limit, max(0, os.fstat(fd).st_size - limit)).decode(errors="replace")


def end(pid):
    try:
        os.killpg(pid, signal.SIGKILL)
    except OSError:
        pass


def finish(passed, why):
    """Ends the grader at once, so that no test can catch a verdict as if it were an exception."""
    signal.alarm(0)
    for pid in children:
        end(pid)
    with open(LOGS + "/reward.txt", "w") as reward:
        reward.write("1\n" if passed else "0\n")
    report = contents(OUTPUT, 8000) + ("PASSED: " if passed else "FAILED: ") + why[-4000:] + "\n"
    os.write(1, report.encode(errors="replace"))
    os._exit(0)


def allow(seconds):
    signal.signal(signal.SIGALRM, lambda *_: finish(False, "out of time"))
    signal.alarm(seconds * ${WALL_FACTOR})


def read_checks():
    with open(TESTS + "/checks.json", encoding="utf-8") as file:
        return json.load(file)


def submitted(path):
    try:
        with open("/app/" + path, "rb") as file:
            data = file.read((16 << 20) + 1)
    except OSError as error:
        finish(False, "/app/%s: %s" % (path, error.strerror))
    if len(data) > 16 << 20:
        finish(False, "/app/%s is larger than 16 MiB" % path)
    return data


def place(files):
    """Only for use before any submitted code has run, which could leave links in the folder."""
    for path, data in files.items():
        folder = WORK
        for part in path.split("/")[:-1]:
            folder += "/" + part
            os.makedirs(folder, exist_ok=True)
            hand_over(folder)
        with open(WORK + "/" + path, "wb") as file:
            file.write(data if isinstance(data, bytes) else data.encode())
        hand_over(WORK + "/" + path)


def hand_over(path):
    try:
        os.chown(path, NOBODY, NOBODY)
        return True
    except OSError:
        return False


def enter_namespaces():
    """With one user: no other process in sight, the tests and logs covered, and nothing writable but scratch folders."""
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)

    def check(status):
        if status != 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    def set_read_only(path, on):
        attributes = (ctypes.c_uint64 * 4)(on, not on, 0, 0)
        mount_setattr, here, recursive = 442, -100, 0x8000 if on else 0
        check(libc.syscall(mount_setattr, here, path, recursive, attributes, ctypes.c_size_t(32)))

    maps = {"setgroups": "deny", "uid_map": "%d %d 1" % (NOBODY, os.getuid()), "gid_map": "%d %d 1" % (NOBODY, os.getgid())}
    check(libc.unshare(0x10000000 | 0x20000000 | 0x20000))  # Users, processes and mounts.
    for name, text in maps.items():
        with open("/proc/self/" + name, "w") as file:
            file.write(text)
    scratch = [path for path in (b"/tmp", b"/dev/shm") if os.path.isdir(path)]
    for path in scratch:
        check(libc.mount(path, path, None, 0x1000 | 0x4000, None))  # A recursive bind.
    for path in (TESTS, "/logs"):
        check(libc.mount(b"none", path.encode(), b"tmpfs", 0, None))
    set_read_only(b"/", True)
    for path in scratch:
        set_read_only(path, False)
    check(libc.prctl(38, 1, 0, 0, 0))  # No new privileges.
    check(libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()))
    # A namespace's first process ignores its own signals, such as abort's, so the code runs as the second.
    for _ in range(2):
        check(libc.prctl(4, 0, 0, 0, 0))  # Not open to a debugger.
        pid = os.fork()
        if pid:
            os.closerange(0, 1024)
            status = os.waitpid(pid, 0)[1]
            os._exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status))


def start(work, seconds, fds, confined=True):
    """Calls work in a child whose descriptors, from 0, are fds. None is an empty file."""
    complaints, complain = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            try:
                os.setsid()
                if confined and HAS_USERS:
                    os.setgroups([])
                    os.setgid(NOBODY)
                    os.setuid(NOBODY)
                elif confined:
                    enter_namespaces()
                os.chdir(WORK if confined else TESTS)
                for limit, most in (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_FSIZE, MAX_BYTES), (resource.RLIMIT_CORE, 0):
                    resource.setrlimit(limit, (most, most))
                for index, fd in enumerate(fds):
                    os.dup2(os.open(os.devnull, os.O_RDWR) if fd is None else fd, 100 + index)
            except Exception as error:
                os.write(complain, repr(error).encode())
                raise
            for index in range(len(fds)):
                os.dup2(100 + index, index)
            os.closerange(len(fds), 1024)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            if confined:
                os.environ.update(HOME=WORK)
            work()
        finally:
            os._exit(1)
    children.add(pid)
    os.close(complain)
    complaint = os.read(complaints, 4096)
    os.close(complaints)
    if complaint:
        sys.exit("Submitted code cannot be confined here: " + complaint.decode() + ". Grading needs root or user namespaces.")
    return pid


def program(*argv):
    """Starting a program also wipes the child's copy of the grader's memory."""
    return lambda: os.execvp(argv[0], argv)


def succeeds(pid):
    status = os.waitpid(pid, 0)[1]
    end(pid)
    children.discard(pid)
    return status == 0


def code_lines(text, comments):
    import re

    # String literals are matched too, and kept, so that nothing can hide in what only looks like a comment.
    bare = re.sub(comments, lambda match: match.group("keep") or "", text.replace("\r\n", "\n").replace("\r", "\n"))
    return [line.rstrip() for line in bare.split("\n") if line.strip()]


def accept_submission(checks):
    files = {path: submitted(path) for path in checks["submitted"]}
    rule = checks.get("oneLineFrom")
    if rule:
        edited = files[checks["submitted"][0]].decode(errors="replace")
        old, new = (code_lines(text, rule["comments"]) for text in (rule["original"], edited))
        for last in (0, -1):
            while old and new and old[last] == new[last]:
                del old[last], new[last]
        if max(len(old), len(new)) != 1:
            finish(False, "exactly one line may differ from the original")
    place({**files, **checks.get("support", {})})


os.umask(0o022)
os.mkdir(WORK)
HAS_USERS = os.getuid() == 0 and hand_over(WORK)
if HAS_USERS:
    for path, mode in (TESTS, 0o700), ("/logs", 0o755), (LOGS, 0o755):
        os.chown(path, 0, 0)
        os.chmod(path, mode)
`;
