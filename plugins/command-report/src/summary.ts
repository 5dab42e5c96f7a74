import { formatTable, plural, printable, quote } from "@harbor/plugin-sdk";
import {
  CONVENTIONS,
  duration,
  firstLine,
  isFullReward,
  scoreTable,
  shortPath,
  someNames,
  spendLine,
} from "@harbor/plugin-sdk/results";
import { type Overview, progressOf } from "./overview.ts";

type Group = Overview["groups"][number];

const solved = ({ best }: Group["tasks"][number]) => best !== null && isFullReward(best);
const neverSolved = ({ tasks }: Group) => tasks.filter((task) => task.best !== null && !solved(task));

function groupRow(group: Group) {
  const always = group.tasks.filter((task) => solved(task) && isFullReward(task.mean ?? 0)).length;
  const { median_agent_sec: seconds, mean_cost_usd: cost } = group;
  return [
    group.group,
    always,
    group.tasks.filter(solved).length - always,
    neverSolved(group).length,
    seconds === null ? "-" : duration(1000 * seconds),
    cost === null ? "-" : `$${cost.toFixed(4)}`,
  ];
}

export function summaryText(overview: Overview): string {
  const { scores, groups, failures, flagged, n_flagged, n_outcomes } = overview;
  const job = shortPath(overview.dir);
  const notes = [
    ...groups.map((group) => {
      const names = neverSolved(group).map(({ task }) => task);
      return names.length > 0 && `Never solved${groups.length > 1 ? ` by ${group.group}` : ""}: ${someNames(names)}`;
    }),
    n_flagged > 0 &&
      `Tamper flags on ${plural(n_flagged, "trial")}: ${someNames(
        flagged.map((each) => each.trial_name),
        n_flagged,
      )}`,
    n_outcomes.forfeit + n_outcomes.void > 0 && CONVENTIONS[overview.unscored],
    ...overview.notes,
    spendLine(overview),
  ];
  const example = failures[0]?.example.trial_name;
  const paragraphs = [
    `${overview.job}: ${progressOf(overview)}`,
    scores.length > 0 && scoreTable(scores),
    groups.length > 0 &&
      formatTable(
        ["Tasks solved by", "Always", "Sometimes", "Never", "Median time", "Mean cost"],
        groups.map(groupRow),
      ),
    failures.length > 0 &&
      formatTable(
        ["Trials", "Outcome", "Exception", "Such as", "Message"],
        failures.map((each) => [
          each.n_trials,
          each.outcome,
          each.exception_type,
          each.example.trial_name,
          firstLine(each.example.message, 60),
        ]),
      ),
    notes.filter(Boolean).join("\n"),
    example && `To see one:\n  harbor trial show ${quote(`${job}/${example}`)}`,
  ];
  return printable(paragraphs.filter(Boolean).join("\n\n"));
}
