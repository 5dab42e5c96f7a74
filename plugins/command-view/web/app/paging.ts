import { useQueries } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { type Answer, optionsFor, type Query } from "./api.ts";

const PAGE = 50;

export interface Items<Item> {
  /** Undefined until it is known. */
  total: number | undefined;
  at(index: number): Item | undefined;
  /** Says which items are in view. */
  need?(first: number, last: number): void;
  error?: Error | null;
}

export const itemsOf = <Item>(all: readonly Item[]): Items<Item> => ({ total: all.length, at: (index) => all[index] });

/** A long list, of which only the pages in view and those beside them are fetched. */
export function usePaged<N extends "grid" | "trials" | "steps">(
  name: N,
  query: Query<N>,
): Items<Answer<N>["items"][number]> {
  const [[first, last], setPages] = useState<[number, number]>([0, 0]);
  const pages = useQueries({
    queries: Array.from({ length: last - first + 1 }, (_, index) =>
      optionsFor(name, { ...query, offset: (first + index) * PAGE, limit: PAGE }),
    ),
  });
  const dataOf = (page: (typeof pages)[number] | undefined) => page?.data as Answer<N> | undefined;
  // After a jump no page has come yet, and the list must keep its length.
  const total = useRef<number>(undefined);
  total.current = dataOf(pages.toSorted((a, b) => b.dataUpdatedAt - a.dataUpdatedAt)[0])?.total ?? total.current;
  return {
    total: total.current,
    error: pages.find(({ error }) => error)?.error,
    at: (index) => dataOf(pages[Math.floor(index / PAGE) - first])?.items[index % PAGE],
    need(from, to) {
      const [low, high] = [Math.max(0, Math.floor(from / PAGE - 0.5)), Math.floor(to / PAGE + 0.5)];
      if (low !== first || high !== last) setPages([low, high]);
    },
  };
}
