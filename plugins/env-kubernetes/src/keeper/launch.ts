import { BUSYBOX } from "./program.ts";

/** The status with which the launcher says that the user does not exist. */
export const NO_SUCH_USER = 67;

/** An exec always runs as its container's user, so this looks up `$user` and puts a change of user before `$@`. */
const BECOME_USER = `
name=\${user%%:*} login= uid= gid=0 home=/ root_home=/ group=
case $user in *:*) group=\${user#*:} ;; esac
[ ! -r /etc/passwd ] || while IFS=: read -r n _ u g _ h _ || [ "$n" ]; do
  [ "$n" != root ] || root_home=$h
  if [ -z "$login" ] && { [ "$n" = "$name" ] || [ "$u" = "$name" ]; }; then login=$n uid=$u gid=$g home=$h; fi
done </etc/passwd
[ ! -r /etc/group ] || while IFS=: read -r n _ g _; do [ "$n" != "$group" ] || group=$g; done </etc/group
case \${uid:=$name}\${group:=$gid} in *[!0-9]*) exit ${NO_SUCH_USER} ;; esac
[ "\${HOME:-$root_home}" != "$root_home" ] || export HOME="$home"
if [ "$uid:$group" = 0:0 ]; then :
elif [ "$login" ] && [ "$group" = "$gid" ]; then set -- ${BUSYBOX} su -m -s /bin/sh -c 'exec "$@"' -- "$login" sh "$@"
else set -- ${BUSYBOX} nsenter -S "$uid" -G "$group" "$@"
fi`;

/** Input passes through `cat`, since opening /dev/stdin would wait for ever on a named pipe that has ended. */
const REPORT_STATUS = `${BUSYBOX} cat <&4 3>&- 5>&- 6>&- | {
${BUSYBOX} chmod 666 /proc/self/fd/0
(exec ${BUSYBOX} setsid "$@" >&5 2>&6 3>&- 4<&- 5>&- 6>&-)
echo $? >&3
}`;

// The second `setsid` leads a group, so it forks. Unlike `&`, that leaves SIGINT as it was.
const LAUNCH = `dir=$1 user=$2; shift 2; cd /${BECOME_USER}
exec ${BUSYBOX} setsid ${BUSYBOX} setsid /bin/sh -c "$0" sh "$@" \\
  3>"$dir/status" 4<"$dir/in" 5>"$dir/out" 6>"$dir/err" </dev/null >/dev/null 2>&1`;

/** Starts a program in the task's container, on the keeper's pipes, and returns. The program owes nothing to the exec. */
export const launchArgv = (dir: string, user: string, argv: readonly string[]) => [
  ...["/bin/sh", "-c", LAUNCH, REPORT_STATUS],
  ...[dir, user, ...argv],
];
