import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Shell } from "./app/shell.tsx";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/parts.css";
import "./styles/tables.css";
import "./styles/trial.css";
import "./styles/conversation.css";

// The server is on this machine, so it can be reached even when the browser thinks itself offline.
const client = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

createRoot(document.getElementById("app") as HTMLElement).render(
  <QueryClientProvider client={client}>
    <Shell />
  </QueryClientProvider>,
);
