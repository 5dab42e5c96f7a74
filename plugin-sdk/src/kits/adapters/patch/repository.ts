// The shell scripts that set a repository up, and take an agent's change out of it.
import { quote } from "../../../quote.ts";

export const CHANGE_FILE = "/tmp/harbor-change.patch";
export const BUG_FILE = ".harbor-bug.patch";
export const START_REF = "refs/harbor/start";

export interface Start {
  workdir: string;
  /** Default: the image's `HEAD`. */
  baseCommit?: string | undefined;
  /** The subject of a commit with which an image may record its set-up. With this, uncommitted set-up is kept too. */
  setupCommit?: string | undefined;
  /** Breaks the repository. Its reverse is the answer, so the history is then dropped. */
  bugPatch?: string | undefined;
}

const enter = (workdir: string) => `set -e
cd ${quote(workdir)}
git rev-parse --git-dir >/dev/null 2>&1 || git config --global --add safe.directory "$PWD"
`;

/** Both sandboxes run this, and get the same commit, which holds all that the image has and git does not ignore. */
export function startScript({ workdir, baseCommit, setupCommit, bugPatch }: Start): string {
  const isSetUp = `[ "$(git rev-parse HEAD)" = "$base" ] || [ "$(git log -1 --format='%P %s')" = "$base "${quote(setupCommit ?? "")} ]`;
  const lines = [
    "export GIT_AUTHOR_NAME=Harbor GIT_AUTHOR_EMAIL= GIT_AUTHOR_DATE='@0 +0000'",
    "export GIT_COMMITTER_NAME=Harbor GIT_COMMITTER_EMAIL= GIT_COMMITTER_DATE='@0 +0000'",
    baseCommit &&
      `base=$(git rev-parse -q --verify ${quote(`${baseCommit}^{commit}`)}) || { echo The image lacks the commit ${quote(baseCommit)}. >&2; exit 1; }`,
    baseCommit && `${setupCommit ? `${isSetUp} || ` : ""}git reset -q --hard "$base"`,
    bugPatch &&
      `git apply --whitespace=nowarn ${BUG_FILE}\nrm ${BUG_FILE}\nfind . -type f -path '*/__pycache__/*.pyc' -delete`,
    "git add -A",
    bugPatch ? 'start=$(git commit-tree -m Start "$(git write-tree)")' : "start=$(git rev-parse HEAD)",
    !bugPatch && 'git diff --cached --quiet || start=$(git commit-tree -p HEAD -m Start "$(git write-tree)")',
    `git update-ref ${START_REF} "$start"`,
    'git update-ref --no-deref HEAD "$start"',
  ];
  return `${enter(workdir)}${lines.filter(Boolean).join("\n")}\n`;
}

/** Leaves only the objects that lead up to the start. Earlier tags stay, since builds take their version from them. */
export const FORGET_THE_FUTURE = `for remote in $(git remote); do git config --remove-section "remote.$remote"; done
{ git for-each-ref --format='%(refname)' | grep -v -e '^refs/tags/' -e '^${START_REF}$' || true
  git for-each-ref --format='%(refname)' refs/tags | grep -vxF "$(git for-each-ref --merged HEAD --format='%(refname)' refs/tags)" || true
} | sed 's/^/option no-deref\\ndelete /' | git update-ref --stdin
git checkout -q -b work
(cd "$(git rev-parse --git-dir)" && rm -rf logs worktrees ./*_HEAD objects/pack/*.keep objects/info/commit-graph*)
git repack -adq
git prune
`;

/** It uses an index of its own, so it does not matter what the agent staged or committed. */
export const collectScript = (workdir: string) => `${enter(workdir)}rm -rf ${CHANGE_FILE}
GIT_INDEX_FILE=$(mktemp -d)/index
export GIT_INDEX_FILE
git read-tree ${START_REF}
git add -A --ignore-errors || true
git diff-index --cached --binary ${START_REF} -- >${CHANGE_FILE}
`;
