import { reasonOf, statusOf } from "./requests.ts";

const POWERS = "KMGTPE";

export function amountOf(quantity: string): number {
  const [, number, prefix = "", binary] = /^(.*?)([mkKMGTPE])?(i)?$/.exec(quantity) ?? [];
  const power = prefix === "m" ? -1 : prefix ? POWERS.indexOf(prefix.toUpperCase()) + 1 : 0;
  return Number(number) * (binary ? 1024 : 1000) ** power;
}

/** Whether the quota was passed over only because of other pods, a race for it, or its being new. */
export const isOverQuota = (error: unknown) =>
  [403, 409].includes(statusOf(error) ?? 0) &&
  /exceeded quota|status unknown for quota|fulfilled on resourcequotas/.test(reasonOf(error));

/** Whether a pod would exceed a quota even if it were alone. */
export function canNeverFit(reason: string): boolean {
  const amounts = (list: string) =>
    (new RegExp(`${list}: (\\S+)`).exec(reason)?.[1] ?? "").split(",").map((pair) => pair.split("="));
  const limits = Object.fromEntries(amounts("limited"));
  return amounts("requested").some(([name = "", wanted]) => wanted && amountOf(wanted) > amountOf(limits[name] ?? "?"));
}
