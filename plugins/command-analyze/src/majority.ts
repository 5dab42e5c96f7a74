import type { Review } from "@harbor/plugin-sdk/review";

/** Several reviews of one trial as one. Each criterion takes its commonest outcome, and a tie goes to `fail`. */
export function majorityOf(reviews: readonly Review[]): Review {
  const answers = reviews.filter((review) => "checks" in review);
  const [first] = answers;
  if (!first) return reviews[0] ?? { judge_trial: null, error: "There was no review." };
  const checks = Object.entries(first.checks).map(([name, own]) => {
    const verdicts = answers.flatMap(({ checks }) => checks[name] ?? []);
    const weight = ({ outcome }: typeof own) =>
      verdicts.filter((other) => other.outcome === outcome).length + (outcome === "fail" ? 0.5 : 0);
    return [name, verdicts.reduce((best, next) => (weight(next) > weight(best) ? next : best), own)];
  });
  return { ...first, checks: Object.fromEntries(checks) };
}
