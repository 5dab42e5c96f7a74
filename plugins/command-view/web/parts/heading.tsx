import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useKeys } from "../app/keys.ts";
import { useTitle } from "../app/urls.ts";

interface Props {
  title: string;
  /** The pages above this one, the nearest last. */
  trail?: [label: string, href: string][];
  badge?: ReactNode;
  /** At the right. */
  children?: ReactNode;
}

export function Heading({ title, trail = [], badge, children }: Props) {
  const above = trail.at(-1)?.[1];
  useTitle(title);
  useKeys({ u: above ? () => navigate(above) : undefined });
  return (
    <div className="heading">
      {trail.map(([label, href]) => (
        <Fragment key={href}>
          <Link href={href} className="crumb clip">
            {label}
          </Link>
          <span className="slash">/</span>
        </Fragment>
      ))}
      <h1 className="clip">{title}</h1>
      {badge}
      <div className="actions">{children}</div>
    </div>
  );
}

export const Stat = ({ label, children }: { label: string; children: ReactNode }) => (
  <div>
    <dt>{label}</dt>
    <dd>{children}</dd>
  </div>
);

/** Names and values, less those with no value. */
export const Facts = ({ of }: { of: [name: string, value: ReactNode][] }) => (
  <dl className="facts">
    {of.map(([name, value]) =>
      value === undefined || value === null || value === "" || value === false ? null : (
        <Stat key={name} label={name}>
          {value}
        </Stat>
      ),
    )}
  </dl>
);
