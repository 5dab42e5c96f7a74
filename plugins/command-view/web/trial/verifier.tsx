import * as format from "../app/format.ts";
import type { Trial } from "../pages/trial.tsx";
import { FileView } from "../parts/files.tsx";
import { Stat } from "../parts/heading.tsx";
import { Empty } from "../parts/states.tsx";
import { RewardDetails } from "./reward-details.tsx";

export function Verifier({ trial }: { trial: Trial }) {
  const steps = trial.steps.filter(({ rewards, testOutput }) => rewards ?? testOutput);
  if (steps.length === 0)
    return <Empty title={trial.live ? "The verifier has not run yet" : "The verifier left nothing"} />;
  return (
    <div className="scroll stack">
      {steps.map(({ id, step, rewards = {}, exitCode, rewardDetails, testOutput }) => (
        <section key={id} className="stack">
          {step && <h2>Step {step}</h2>}
          <dl className="stats">
            {Object.entries(rewards).map(([name, value]) => (
              <Stat key={name} label={name}>
                {format.reward(value)}
              </Stat>
            ))}
            {exitCode !== undefined && <Stat label="exit status">{exitCode}</Stat>}
          </dl>
          <RewardDetails details={rewardDetails} />
          {testOutput && <FileView id={testOutput} name="test-stdout.txt" live={trial.live} />}
        </section>
      ))}
    </div>
  );
}
