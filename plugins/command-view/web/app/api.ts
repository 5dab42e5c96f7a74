import { keepPreviousData, queryOptions, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Api } from "../../src/api.ts";
import { queryString } from "./urls.ts";

export type Name = keyof Api["queries"];
export type Query<N extends Name> = Parameters<Api["queries"][N]>[0];
export type Answer<N extends Name> = Awaited<ReturnType<Api["queries"][N]>>;

const LIVE_INTERVAL_MS = 1000;

async function send<Value>(path: string, init: RequestInit): Promise<Value> {
  const response = await fetch(`/api/${path}`, init).catch(() => {
    throw new Error("The viewer has stopped. Start it again with harbor view.");
  });
  if (response.ok) return response.json();
  const { message = response.statusText, hint = "" } = await response.json().catch(() => ({}));
  throw new Error(`${message} ${hint}`.trim());
}

/** An answer that says it is `live` is asked for again and again; any other, every `idleMs` if that is given. */
export const optionsFor = <N extends Name>(name: N, query: Query<N>, idleMs?: number) =>
  queryOptions({
    queryKey: [name, query],
    queryFn: ({ signal }) => send<Answer<N>>(name + queryString(query), { signal }),
    refetchInterval: ({ state }) => (Object(state.data).live ? LIVE_INTERVAL_MS : (idleMs ?? false)),
  });

/** With `steady`, the last answer stays while the next one loads. */
export const useApi = <N extends Name>(
  name: N,
  query: Query<N>,
  { idleMs, steady, enabled }: { idleMs?: number; steady?: boolean; enabled?: boolean } = {},
) => useQuery({ ...optionsFor(name, query, idleMs), enabled, placeholderData: steady ? keepPreviousData : undefined });

/** Asks for everything once more when a job or trial starts or stops running, since its last writes came after the last look. */
export function useRefreshOnChange(running: boolean | undefined): void {
  const client = useQueryClient();
  const last = useRef(running);
  useEffect(() => {
    if (last.current === !running) void client.invalidateQueries();
    last.current = running;
  }, [client, running]);
}

export const ask = (question: Parameters<Api["ask"]>[0]) =>
  send<Awaited<ReturnType<Api["ask"]>>>("ask", { method: "POST", body: JSON.stringify(question) });
