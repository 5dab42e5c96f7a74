import type { ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useKeys } from "../app/keys.ts";
import { urlWith, useParams } from "../app/urls.ts";

export interface Tab {
  label: string;
  count?: number;
  content: ReactNode;
}

/** The first tab is the default. `false` stands for one that does not apply. */
export function Tabs({ tabs: given }: { tabs: (Tab | false | undefined)[] }) {
  const tabs = given.filter((tab) => tab !== false && tab !== undefined);
  const { tab: chosen } = useParams();
  const current = tabs.find(({ label }) => label.toLowerCase() === chosen) ?? tabs[0];
  const urlTo = (tab: Tab) => urlWith({ tab: tab === tabs[0] ? undefined : tab.label.toLowerCase(), file: undefined });
  useKeys(Object.fromEntries(tabs.map((tab, index) => [index + 1, () => navigate(urlTo(tab))])));
  return (
    <div className="fill">
      <nav className="tabs" aria-label="Tabs">
        {tabs.map((tab) => (
          <Link key={tab.label} href={urlTo(tab)} aria-current={tab === current ? "page" : undefined}>
            {tab.label}
            {tab.count ? <span className="tally">{tab.count}</span> : null}
          </Link>
        ))}
      </nav>
      <div className="fill" key={current?.label}>
        {current?.content}
      </div>
    </div>
  );
}
