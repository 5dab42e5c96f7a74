// The sandbox's half of a session. Each script can run twice, or be killed at any point, and do no harm.
//
// A command has a folder. What it writes is cut into numbered chunks (`o.N`, `e.N`), and what it reads comes as `i.N`.
// An output chunk is complete once the next one exists. Whoever waits for a chunk holds a named pipe open as a bell.
import { quote } from "../../quote.ts";
import { MARKER_LEAD_PRINTF } from "../shell-sandbox/marker-reader.ts";

export const SESSION_DIR = "/.harbor";
export const SESSION_PATH = `${SESSION_DIR}/bin:/usr/bin:/bin:/usr/sbin:/sbin:/usr/local/bin`;
export const SESSION_PROGRAMS = "base64 cat dd mkdir mkfifo mv rm setsid sleep wc";

export const CHUNK_BYTES = 65_536;
/** A stream waits once this many of its chunks are unread, which bounds both the disk used and a reply. */
export const WINDOW = 128;
/** Shorter than any vendor's default limit on a command or a request. */
const WAIT_SEC = 15;

const RING = `ring() { for bell in bells/*; do [ ! -p $bell ] || echo 1<>$bell; done; }`;

/** Taking the job's file is the one step that cannot happen twice. Its arguments change to the command's user. */
const SUPERVISOR = `
mv "$0" job || exit
echo $$ >supervisor
trap : HUP INT QUIT TERM
exec 4<job; rm -f job; read -r token input <&4
${RING}
spool() {
  trap '' HUP INT QUIT TERM; n=0
  while true >>$1.$n; do
    [ $n = 0 ] || ring
    while [ -e $1.$((n - ${WINDOW})) ]; do sleep 0.05; done
    dd bs=${CHUNK_BYTES} count=1 >>$1.$n && [ ! -s $1.$n -a -e $1.$n ] && return
    n=$((n + 1))
  done
  exec cat >/dev/null
}
feed() {
  trap '' HUP INT QUIT TERM; n=0
  while until [ -e i.$n ]; do read -r _; done <>input-bell; [ -s i.$n ] && cat i.$n; do rm -f i.$n; n=$((n + 1)); done
}
spool o <o 4<&- & out=$!
spool e <e 4<&- & err=$!
[ $input = inline ] || { feed >i 4<&- & feeder=$!; }
exec 5>o 6>e
(
  read -r pid _ </proc/self/stat; echo $pid >command
  if [ $input = inline ]; then exec <&4; else exec <i; fi
  exec setsid "$@" /bin/sh -c 'IFS= read -r _hb_line <&4; exec 4<&-; _hb_nl="
"; eval "$_hb_line"' >&5 2>&6 5>&- 6>&-
)
status=$?
[ $input = inline ] || kill -9 $feeder
for fd in 5 6; do printf '${MARKER_LEAD_PRINTF}%s%s\\n' $token $status >&$fd; done
exec 4<&- 5>&- 6>&-
until wait $out $err; [ $? -le 128 ]; do :; done
true >over; ring`;

/** A whole command line. Nothing but the script's own answer reaches its output. */
export const commandLine = (script: string) =>
  `/bin/sh -c ${quote(`exec 2>/dev/null </dev/null; given_path=$PATH; export PATH=${SESSION_PATH}\n${script}`)}`;

/** The second `setsid` forks. `&` would too, but would leave the command deaf to SIGINT for good. */
export const launchScript = (dir: string, jobFile: string, becomeUser: readonly string[]) => `
mkdir -p ${dir}/bells && cd ${dir} && { mkfifo -m 666 o e i input-bell bells/0
setsid setsid /bin/sh -c ${quote(SUPERVISOR)} ${[jobFile, ...becomeUser].map(quote).join(" ")} >/dev/null; }`;

export interface Poll {
  /** The first chunk of stdout and of stderr that has not arrived. */
  next: readonly [number, number];
  /** Files that have been dealt with. */
  done: readonly string[];
  /** Differs after each failure, since a poll that was given up may still be waiting. */
  bell: number;
  /** More than this goes to `replyFile`. */
  inlineBytes: number;
  replyFile: string;
}

/** Waits for output. Answers `harbor STATE SIZE NAME ... : BASE64 .`, with the chunks' bytes joined. */
export const pollScript = (dir: string, { next, done, bell, inlineBytes, replyFile }: Poll) => `
cd ${dir} || { echo harbor missing : .; exit; }
${done.length > 0 ? `rm -f ${done.join(" ")}` : ""}
alive() { read -r pid <$1 && read -r _ _ pid _ </proc/$pid/stat && [ "$pid" != Z ]; }
look() {
  if [ -e over ]; then state=over; elif [ ! -s supervisor ]; then state=starting; elif alive supervisor; then state=running
  elif alive command; then state=orphaned; else state=over; fi
}
ready() { look; [ $state = over -o $state = orphaned -o -e o.${next[0] + 1} -o -e e.${next[1] + 1} ]; }
[ -p bells/${bell} ] || mkfifo bells/${bell}
if ! ready; then
  sleep ${WAIT_SEC} >/dev/null & timer=$!
  { until ready; do read -r _; done; kill -9 $timer; } <>bells/${bell} >/dev/null & waiter=$!
  wait $timer; kill -9 $waiter; look
fi
case $state in running) sleep 0.01 ;; orphaned) sleep 0.2 ;; esac
look; files=
list() { n=$2; while [ $n -lt $(($2 + ${WINDOW})) -a -e $1.$((n + 1)) ]; do files="$files $1.$n"; n=$((n + 1)); done; }
list o ${next[0]}; list e ${next[1]}
[ "$files" ] || { echo harbor $state : .; exit; }
sizes=$(wc -c $files /dev/null); set -- $sizes; shift $(($# - 2))
if [ $1 -le ${inlineBytes} ]; then echo harbor $state $sizes : $(cat $files | base64) .
else cat $files >${replyFile} && echo harbor $state $sizes : .; fi`;

/** Hands over a chunk of input, or with no file its end. Answers `harbor taken` once there is room for more. */
export const feedScript = (dir: string, n: number, file: string | undefined) => `
[ -d ${dir} ] || mkdir -p ${dir}; cd ${dir} || exit
${file ? `mv ${file} i.${n}` : `true >i.${n}`}; [ ! -p input-bell ] || echo 1<>input-bell
turns=0; while [ -e i.${n - 2} ]; do [ $((turns += 1)) -le ${WAIT_SEC * 10} ] || { echo harbor full; exit; }; sleep 0.05; done
echo harbor taken`;

/** Ends the command's process group, or sees to it that it never starts. */
export const killScript = (dir: string, jobFile: string) => `
await() { turns=$1; shift; until "$@" || [ $((turns -= 1)) = 0 ]; do sleep 0.05; done; }
signal() { kill -$1 -$pid || kill -$1 $pid; }
gone() { ! signal 0; }
if ! rm ${jobFile} && cd ${dir} && await 100 [ -s command ] && read -r pid <command && [ "$pid" -gt 1 ]; then
  signal TERM; await 40 gone; signal KILL && await 10 gone
fi
echo harbor killed`;
