// Everything that a page shows follows from its address.
import { useEffect } from "react";
import { navigate, useLocationProperty } from "wouter/use-browser-location";

type Values = Record<string, unknown>;

export function queryString(values: Values): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== null && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

export const urlOf = (page: "job" | "trial" | "task", id: string, values: Values = {}) =>
  `/${page}/${id.split("/").map(encodeURIComponent).join("/")}${queryString(values)}`;

export const rawUrl = (id: string) => `/api/raw${queryString({ path: id })}`;
export const compareUrl = (a: string, b: string) => `/compare${queryString({ a, b })}`;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The page, and the id that follows it. */
export function useRoute(): { page: string; id: string } {
  const [, page = "", ...id] = useLocationProperty(() => location.pathname).split("/");
  return { page, id: id.map(decoded).join("/") };
}

const valuesIn = (search: string): Record<string, string | undefined> =>
  Object.fromEntries(new URLSearchParams(search));

/** The present address with some values changed. */
export const urlWith = (changes: Values) =>
  location.pathname + queryString({ ...valuesIn(location.search), ...changes });

/** Changes the address without a new entry in the history. */
export const setParams = (changes: Values) => navigate(urlWith(changes), { replace: true });

export const useParams = () => valuesIn(useLocationProperty(() => location.search));

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Harbor`;
  }, [title]);
}
