// The programs that run inside the sandbox. They use only what every POSIX shell has built in.
// `read` takes a system call for each byte, so they read as little as they can.
import { MARKER_LEAD_PRINTF } from "./marker-reader.ts";

/** Defines `_hb_mark TEXT`, which writes a marker to both streams. */
const markFunction = (token: string) => `
_hb_mark() { printf '${MARKER_LEAD_PRINTF}${token}%s\\n' "$1"; printf '${MARKER_LEAD_PRINTF}${token}%s\\n' "$1" >&2; }`;

const FIND_SETSID = `for _hb_setsid in /usr/bin/setsid /bin/setsid ''; do [ -x "$_hb_setsid" ] && break; done`;

/**
 * Runs one command for each line that starts with the token; any other line is leftover input, never code.
 *
 * A command gets its own process group where `setsid` exists, and otherwise shares the shell's. Processes that it
 * leaves behind hold the shell's streams, so the shell reports them, takes no more work, and stays alive to keep
 * those streams open.
 *
 * Programs built on Bun leave their output non-blocking, after which `tar` and the markers lose whatever does not fit in
 * the pipe. So a command opens a pipe afresh, which gives it flags of its own. Where that cannot be done, as with a
 * socket, a shell whose flags were changed takes no more work.
 */
const serveLoop = (token: string) => `
_hb_nl='
'
_hb_left=0
trap : HUP INT QUIT TERM
_hb_mark ready
while IFS= read -r _hb_line; do
  case $_hb_line in ${token}*) ;; *) continue ;; esac
  set -- /proc/[0-9]*; _hb_before=" $* "
  (
    for _hb_pid in /proc/self/task/*; do _hb_pid=\${_hb_pid##*/}; done
    _hb_group=$_hb_pid
    ${FIND_SETSID}
    [ -n "$_hb_setsid" ] || read -r _hb_x _hb_x _hb_x _hb_x _hb_group _hb_x </proc/self/stat
    _hb_mark "start $_hb_pid $_hb_group"
    [ -p /proc/self/fd/1 ] && [ -w /proc/self/fd/1 ] && exec >>/proc/self/fd/1
    [ -p /proc/self/fd/2 ] && [ -w /proc/self/fd/2 ] && exec 2>>/proc/self/fd/2
    eval "\${_hb_line#${token}}"
  )
  _hb_status=$?
  for _hb_x in /proc/[0-9]*; do case $_hb_before in *" $_hb_x "*) ;; *) _hb_left=1 ;; esac; done
  for _hb_x in /proc/self/fdinfo/[12]; do
    [ -r $_hb_x ] && while read -r _hb_line; do case $_hb_line in flags:*[4-7]???) _hb_left=1 ;; flags:*) break ;; esac; done <$_hb_x
  done
  _hb_mark "end $_hb_status $_hb_left"
done
[ $_hb_left = 0 ] || sleep 2147483647 || kill -STOP $$`;

/** For a shell that was spawned. One compound command, since `sh` reads ahead in a script that comes on stdin. */
export const shellProgram = (token: string) => `{ ${markFunction(token)}\n${serveLoop(token)}\nexit; }\n`;

/**
 * For PID 1, which nothing inside can kill. It serves from a subshell, so that it is always waiting and so reaps
 * orphans, and it outlives that subshell until its own stdin closes. Without `setsid` it serves nothing, because
 * process group 1 cannot be signalled.
 */
export const initProgram = (token: string) => `{ ${markFunction(token)}
${FIND_SETSID}
[ -z "$_hb_setsid" ] || (${serveLoop(token)}
)
_hb_mark "gone $?"
until (while read -r _hb_x; do :; done); do :; done
exit; }\n`;

/** Commands travel one to a line. They come here quoted, so each line break is inside single quotes. */
export const asOneLine = (script: string) => script.replaceAll("\n", `'"$_hb_nl"'`);

/** Put before a program to give it its own process group. */
export const IN_OWN_GROUP = "$_hb_setsid";
