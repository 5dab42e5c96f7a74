import { useLayoutEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { BoardsPage } from "../pages/boards.tsx";
import { ComparePage } from "../pages/compare.tsx";
import { JobPage } from "../pages/job.tsx";
import { JobsPage } from "../pages/jobs.tsx";
import { TaskPage } from "../pages/task.tsx";
import { TasksPage } from "../pages/tasks.tsx";
import { TrialPage } from "../pages/trial.tsx";
import { Boundary } from "../parts/boundary.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { useApi } from "./api.ts";
import { useKeys } from "./keys.ts";
import { Shortcuts } from "./shortcuts.tsx";
import { useRoute } from "./urls.ts";

const SECTIONS = [
  { label: "Jobs", href: "/", pages: ["", "job", "trial", "compare"] },
  { label: "Tasks", href: "/tasks", pages: ["tasks", "task"] },
  { label: "Leaderboards", href: "/leaderboards", pages: ["leaderboards"] },
];

function Page({ page, id }: { page: string; id: string }) {
  if (page === "") return <JobsPage />;
  if (page === "job") return <JobPage id={id} />;
  if (page === "trial") return <TrialPage id={id} />;
  if (page === "compare") return <ComparePage />;
  if (page === "tasks") return <TasksPage />;
  if (page === "task") return <TaskPage id={id} />;
  if (page === "leaderboards") return <BoardsPage />;
  return <Empty title="There is no such page" />;
}

/** Follows the system until the user chooses. Returns how to switch. */
function useTheme(): () => void {
  const [theme, setTheme] = useState(() => localStorage.getItem("theme"));
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  return () => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", isDark ? "light" : "dark");
    setTheme(isDark ? "light" : "dark");
  };
}

export function Shell() {
  const { page, id } = useRoute();
  const switchTheme = useTheme();
  const help = useRef<HTMLDialogElement>(null);
  const showHelp = () => help.current?.showModal();
  const about = useApi("about", {}).data;
  useKeys({
    t: switchTheme,
    "?": showHelp,
    J: () => navigate("/"),
    T: () => navigate("/tasks"),
    L: () => navigate("/leaderboards"),
  });
  return (
    <>
      <header className="top">
        <Link href="/" className="brand">
          <img src="/icon.svg" alt="" />
          Harbor
        </Link>
        <nav aria-label="Sections">
          {SECTIONS.map(({ label, href, pages }) => (
            <Link key={href} href={href} aria-current={pages.includes(page) ? "page" : undefined}>
              {label}
            </Link>
          ))}
        </nav>
        <span className="folders muted clip">{about?.folders.join(", ")}</span>
        <button type="button" className="icon" aria-label="Keyboard shortcuts" onClick={showHelp}>
          ?
        </button>
        <button type="button" className="icon" aria-label="Switch theme" onClick={switchTheme}>
          <span className="half-moon" />
        </button>
      </header>
      <main key={`${page}/${id}`}>
        <Boundary fallback={(error) => <Pending error={error} />}>
          <Page page={page} id={id} />
        </Boundary>
      </main>
      <Shortcuts ref={help} />
    </>
  );
}
