import type { ReactNode } from "react";

export const Empty = ({ title, children }: { title: string; children?: ReactNode }) => (
  <div className="empty">
    <h2>{title}</h2>
    {children && <p>{children}</p>}
  </div>
);

export const Notice = ({ tone = "warn", children }: { tone?: "warn" | "bad" | "plain"; children: ReactNode }) => (
  <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "note"}>
    {children}
  </div>
);

/** In place of what has not come yet, or could not. */
export const Pending = ({ error }: { error?: Error | null }) =>
  error ? (
    <div role="alert">
      <Empty title="This cannot be shown">{error.message}</Empty>
    </div>
  ) : (
    <div className="empty loading" aria-busy="true">
      Loading…
    </div>
  );
