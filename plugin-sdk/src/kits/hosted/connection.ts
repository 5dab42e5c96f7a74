import type { SandboxSpec } from "../../contract/environment.ts";
import { TrialFailure } from "../../errors.ts";
import { quote } from "../../quote.ts";
import { isRoot } from "../../users.ts";
import { type Account, findAccount, PRINT_ACCOUNTS } from "../shell-sandbox/accounts.ts";
import { connectRunner } from "../shell-sandbox/connection.ts";
import type { CommandRunner } from "../shell-sandbox/shell-pool.ts";
import { transfers } from "../shell-sandbox/transfers.ts";
import { parseImageSettings, SETTINGS_FILE } from "./image-settings.ts";
import type { Session } from "./session.ts";
import { SESSION_DIR, SESSION_PATH, SESSION_PROGRAMS } from "./session-scripts.ts";

const MAX_ACCOUNTS_BYTES = 4 << 20;

/** The first of these that works changes user. BusyBox has only the last, which sets no further groups. */
const USER_SWITCHES = {
  setpriv: ({ uid, gid, groups }: Account) => [
    "setpriv",
    `--reuid=${uid}`,
    `--regid=${gid}`,
    `--groups=${[gid, ...groups]}`,
  ],
  chroot: ({ uid, gid, groups }: Account) => [
    "chroot",
    `--userspec=+${uid}:+${gid}`,
    `--groups=${[gid, ...groups]}`,
    "/",
  ],
  nsenter: ({ uid, gid }: Account) => ["nsenter", "-S", `${uid}`, "-G", `${gid}`],
};

// `tar` and `rm` are copied, so that files still move after a task has removed or replaced them.
const BOOT = `
[ -w / ] || { echo harbor unfit commands do not run as root; exit; }
for program in ${SESSION_PROGRAMS} chmod cp head tar; do command -v $program >/dev/null || missing="$missing $program"; done
[ -z "$missing" ] || { echo harbor unfit the image lacks$missing; exit; }
mkdir -p ${SESSION_DIR}/bin && chmod 700 ${SESSION_DIR} || exit
for program in tar rm; do for dir in /usr/bin /bin; do cp $dir/$program ${SESSION_DIR}/bin && break; done; done
switch=none
${Object.entries(USER_SWITCHES)
  .map(
    ([name, argv]) => `{ ${argv({ uid: 1, gid: 1, groups: [], home: "" }).join(" ")} /bin/sh -c : && switch=${name}; }`,
  )
  .join(" || ")}
command -v gzip >/dev/null; gzip=$?
echo harbor fit $switch $gzip $({ if [ -f ${SETTINGS_FILE} ]; then cat ${SETTINGS_FILE}
  else printf '0\\0000\\000%s\\000PATH=%s\\000' "$PWD" "$given_path"; fi; } | base64) .`;

export interface Connecting extends Pick<SandboxSpec, "env" | "workdir"> {
  /** Replaces the one that the image recorded. */
  user?: string | undefined;
  signal: AbortSignal;
}

/** Readies a new sandbox, and derives exec, upload and download from its session. */
export async function connect(session: Session, { env, workdir: chosenWorkdir, user: givenUser, signal }: Connecting) {
  const [verdict, ...words] = (await session.ask(BOOT, signal)).split(" ");
  if (verdict !== "fit") {
    const message = `The task cannot run in a hosted sandbox: ${words.join(" ")}. Mend its image, or use -e docker.`;
    throw new TrialFailure("SandboxImageError", message, { blame: "outside" });
  }
  const switchTo = USER_SWITCHES[words[0] as keyof typeof USER_SWITCHES] as typeof USER_SWITCHES.setpriv | undefined;
  const image = parseImageSettings(Buffer.from(words.slice(2, -1).join(""), "base64"));

  /** Read for each command, since a task may add users as it goes. */
  async function accounts(limit?: AbortSignal) {
    let text = "";
    const stdout = (chunk: Buffer) => {
      if (text.length < MAX_ACCOUNTS_BYTES) text += chunk;
    };
    await session.run([], { script: PRINT_ACCOUNTS.replaceAll("\n", " "), stdout }, limit);
    return text;
  }

  const commands: CommandRunner = {
    async run(user, { script, ...streams }, limit) {
      const account = isRoot(user) ? undefined : findAccount(user, await accounts(limit));
      if (account && !switchTo) throw new Error(`Cannot run as ${user}: the image has no setpriv, chroot or nsenter.`);
      const atHome = `export HOME=${quote(account?.home ?? "/root")}; ${script}`;
      return session.run(account && switchTo ? switchTo(account) : [], { ...streams, script: atHome }, limit);
    },
  };
  const ownTools: CommandRunner = {
    run: (_, command, limit) =>
      session.run([], { ...command, script: `PATH=${SESSION_PATH}; ${command.script}` }, limit),
  };

  const workdir = chosenWorkdir ?? image.workdir;
  // A user named with no group keeps its further groups, as in Docker.
  const usualGid = image.uid === "0" ? 0 : findAccount(image.uid, await accounts(signal)).gid;
  const user = givenUser ?? (`${usualGid}` === image.gid ? image.uid : `${image.uid}:${image.gid}`);
  const settings = { user, workdir, env: { ...image.env, ...env }, signal };
  return { ...(await connectRunner(commands, transfers(ownTools, {}), settings)), workdir, hasGzip: words[1] === "0" };
}

export type Connection = Awaited<ReturnType<typeof connect>>;
