// A figure that is not known is a dash, never 0.
type Maybe = number | null | undefined;

const known = (format: (value: number) => string) => (value: Maybe) =>
  value === null || value === undefined ? "–" : format(value);
const formatter = (options: Intl.NumberFormatOptions) => known(new Intl.NumberFormat("en", options).format);

export const count = formatter({});
export const compact = formatter({ notation: "compact", maximumFractionDigits: 1 });
export const score = formatter({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
export const reward = formatter({ maximumSignificantDigits: 4 });

const cents = formatter({ style: "currency", currency: "USD" });
const fractions = formatter({ style: "currency", currency: "USD", maximumSignificantDigits: 2 });
export const dollars = known((value) => (value > 0 && value < 0.1 ? fractions(value) : cents(value)));

export const duration = known((seconds) => {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  const both =
    minutes < 60 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return both.replace(/ 0 \w+$/, "");
});

export const bytes = known((size) => {
  const power = Math.min(3, Math.floor(Math.log2(size || 1) / 10));
  return `${Number((size / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][power]}`;
});

function dated(options: Intl.DateTimeFormatOptions) {
  const { format } = new Intl.DateTimeFormat(undefined, options);
  return (text: string | null | undefined) =>
    Number.isNaN(Date.parse(text ?? "")) ? "" : format(new Date(text ?? ""));
}
export const moment = dated({ dateStyle: "medium", timeStyle: "short" });
export const clock = dated({ timeStyle: "medium" });

export const plural = (amount: number, noun: string) => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const words = (code: string) => code.replaceAll("_", " ");
export const group = (name: string) => name.replaceAll("__", " · ");
export const lastPart = (id: string) => id.slice(id.lastIndexOf("/") + 1);
export const shortDigest = (digest: string | undefined) => digest?.replace(/^sha256:([\da-f]{12}).*/, "$1");

/** What tells one agent entry from another, besides the agent's name. */
export const variantOf = ({ model, options }: { model: string | null; options: Record<string, unknown> }) =>
  [
    model,
    ...Object.entries(options).map(
      ([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`,
    ),
  ]
    .filter(Boolean)
    .join(" · ");
