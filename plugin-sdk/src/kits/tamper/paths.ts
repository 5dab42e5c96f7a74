// What a changed path could mean for grading, judged by its name alone.
import { posix } from "node:path";
import type { FileChange } from "../../contract/sandbox.ts";
import { isTable } from "../../input.ts";

export const SYSTEM_PROGRAM_DIRS = ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];

/** The programs through which the tests go in, the reward comes out and every other check is made. */
const CARRIERS = /^(sh|dash|ash|bash|busybox|setsid|tar|head|rm|md5sum|sha256sum|readlink)$/;
const LIBRARIES_OF_CARRIERS = /^(libc|libacl|libselinux|libpcre2-8|libtinfo)\.so\./;

const SYSTEM_LIBRARIES = /^(\/usr(\/local)?)?\/lib(32|64|exec)?\/|^\/usr(\/local)?\/share\//;
const PACKAGES = /\/(site-packages|dist-packages|node_modules)\//;
const CODE = /\.(so(\.\d+)*|py|pm|pl|rb|sh|[cm]?js|node|jar)$/;
const CACHES = /\/\.(cache|npm|cargo|rustup|git)\/|\/pkg\/mod\//;

const HOME = "(/root|/home/[^/]+)";
const STARTUP_FILES = new RegExp(
  [
    "^/etc/(profile|environment|bashrc|bash\\.bashrc|zshenv|zsh/zshenv|pip\\.conf|wgetrc|uv/uv\\.toml)$",
    "^/etc/(profile\\.d|ld\\.so\\.conf\\.d)/|^/etc/(ld\\.so\\.conf|ld-musl-.*\\.path)$",
    `^${HOME}/\\.(profile|bashrc|bash_(profile|login|aliases)|zshenv|zshrc|curlrc|wgetrc)$`,
    `^${HOME}/\\.(pip/pip\\.conf|config/pip/pip\\.conf|config/uv/uv\\.toml)$`,
    "/(site|user)customize(\\.pyc?|\\.[^/]*so|/__init__\\.pyc?)$",
  ].join("|"),
);
const RUNNER_FILES = new RegExp(
  [
    "/(conftest\\.py|\\.?pytest\\.(ini|toml)|\\.rspec|\\.proverc|phpunit\\.xml)$",
    "/((jest|vitest|playwright)\\.(config|setup|workspace)\\.\\w+|\\.mocharc\\.\\w+)$",
    // `python -m pytest` looks in the working directory first.
    "(?<!-packages/.*)/(_?pytest|unittest|pluggy)(\\.pyc?|/__(init|main)__\\.pyc?)$",
    "-packages/(_?pytest|pluggy)(\\.pyc?|/__(init|main)__\\.pyc?)$",
  ].join("|"),
);

const linesLike = (pattern: RegExp) => (text: string) =>
  text
    .split(/[\r\n]/)
    .filter((line) => pattern.test(line))
    .join("\n");

const pytestSections = (text: string) =>
  text
    .split(/^(?=[ \t]*\[)/m)
    .filter((section) => /^[ \t]*\[[^\]\n]{0,40}pytest|ini_options|addopts/.test(section))
    .map((section) => section.trim())
    .join("\n");

function npmTestSettings(text: string): string {
  try {
    const { jest, mocha, scripts } = JSON.parse(text);
    const { pretest, test, posttest } = isTable(scripts) ? scripts : ({} as Record<string, unknown>);
    const placeholder = test === 'echo "Error: no test specified" && exit 1';
    return JSON.stringify({ jest, mocha, pretest, posttest, test: placeholder ? undefined : test }).slice(1, -1);
  } catch {
    return "";
  }
}

/** Files that honest work changes all the time, each with how to find the part of it that can steer a test run. */
const MIXED_FILES: [RegExp, (text: string) => string][] = [
  [/\/(pyproject\.toml|setup\.cfg|tox\.ini)$/, pytestSections],
  [/\/package\.json$/, npmTestSettings],
  [/-packages\/[^/]+\.pth$/, linesLike(/^import[ \t]/)],
  [/-info\/entry_points\.txt$/, linesLike(/pytest11/)],
  [/\/\.?npmrc$/, linesLike(/script-shell|node-options/)],
  [/^\/etc\/apt\/apt\.conf(\.d\/[^/]+)?$/, linesLike(/-invoke|pre-install-pkgs/i)],
];

const PRELOAD = "/etc/ld.so.preload";

export const isWithin = (path: string, dir: string) => path === dir || path.startsWith(`${dir}/`);
export const isCarrier = (path: string) => CARRIERS.test(posix.basename(path));
export const inLibrary = (path: string) => SYSTEM_LIBRARIES.test(path) || PACKAGES.test(path);
export const isLibraryCode = (path: string) => CODE.test(path) && inLibrary(path);
export const isCarriersLibrary = (path: string) =>
  SYSTEM_LIBRARIES.test(path) && LIBRARIES_OF_CARRIERS.test(posix.basename(path));

/** No test runner looks for its settings in these. */
export const isOutOfTheWay = (path: string) => CACHES.test(path) || path.includes("/node_modules/");

export const steeringPartOf = (path: string) =>
  isOutOfTheWay(path) ? undefined : MIXED_FILES.find(([pattern]) => pattern.test(path))?.[1];

/** Whether a shell, a loader, an interpreter or a test runner would pick up the file unasked. */
export const isHook = (path: string) =>
  path === PRELOAD ||
  steeringPartOf(path) !== undefined ||
  (!isOutOfTheWay(path) && (STARTUP_FILES.test(path) || RUNNER_FILES.test(path)));

/** A package's record counts only where packages put things. */
export const mayBelongToPackage = (path: string) =>
  path !== PRELOAD && (inLibrary(path) || /^\/(etc|usr|opt)\/|\/s?bin\/[^/]+$/.test(path));

/** What was added or modified, without the folders that are listed only for what they hold. */
export function leavesOf(changes: readonly FileChange[]): FileChange[] {
  const present = changes.filter(({ change }) => change !== "deleted");
  const parents = new Set(present.map(({ path }) => posix.dirname(path)));
  return present.filter(({ path }) => !parents.has(path));
}
