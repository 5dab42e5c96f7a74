import type { Trial } from "../pages/trial.tsx";
import { Empty } from "../parts/states.tsx";

const MAX_DEPTH = 4;

function settingsOf(value: unknown, path: string[] = []): [string, string][] {
  if (typeof value !== "object" || value === null || Array.isArray(value) || path.length === MAX_DEPTH)
    return [[path.join("."), typeof value === "string" ? value : JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, each]) => settingsOf(each, [...path, key]));
}

/** Every input in which two trials differed. */
export function LockDifferences({ a, b }: { a: Trial; b: Trial }) {
  if (!a.lock || !b.lock) return <Empty title="One of the trials has no lock" />;
  const [left, right] = [new Map(settingsOf(a.lock)), new Map(settingsOf(b.lock))];
  const differing = [...new Set([...left.keys(), ...right.keys()])].filter(
    (name) => left.get(name) !== right.get(name),
  );
  if (differing.length === 0) return <Empty title="The two trials had the same inputs" />;
  return (
    <div className="scroll">
      <div className="card">
        <table className="even">
          <thead>
            <tr>
              <th>What differs</th>
              <th>{a.name}</th>
              <th>{b.name}</th>
            </tr>
          </thead>
          <tbody className="mono">
            {differing.sort().map((name) => (
              <tr key={name}>
                <td className="muted">{name}</td>
                <td>{left.get(name) ?? "–"}</td>
                <td>{right.get(name) ?? "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
