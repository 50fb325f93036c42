import i18next from "i18next";

interface Formatter {
  format(value: number): string;
}

const formatters = new Map<string, Formatter>();

/** Making a formatter costs far more than using one. */
function format(Make: new (language: string, options: object) => Formatter, options: object, value: number): string {
  const key = i18next.language + JSON.stringify(options);
  const formatter = formatters.get(key) ?? new Make(i18next.language, options);
  formatters.set(key, formatter);
  return formatter.format(value);
}

const number = (value: number, options: Intl.NumberFormatOptions = {}) => format(Intl.NumberFormat, options, value);
const dollars = { style: "currency", currency: "USD" } as const;

export const formatCount = (count: number) => number(count);

export const formatCost = (cost: number) =>
  number(cost, cost > 0 && cost < 0.1 ? { ...dollars, maximumSignificantDigits: 2 } : dollars);

export const formatPrice = (price: number) => number(price, { ...dollars, minimumFractionDigits: 0 });

/** Context sizes are known as 128K and 1M in every language. */
export const formatCompact = (tokens: number) =>
  tokens >= 1e6 ? `${Math.round(tokens / 1e5) / 10}M` : `${Math.round(tokens / (tokens % 1000 ? 1024 : 1000))}K`;

export const formatDuration = (milliseconds: number) =>
  number(Math.max(milliseconds, 100) / 1000, {
    style: "unit",
    unit: "second",
    unitDisplay: "narrow",
    maximumFractionDigits: 1,
  });

export const formatBytes = (bytes: number) =>
  bytes >= 1e9
    ? `${number(bytes / 1e9, { maximumFractionDigits: 1 })} GB`
    : bytes >= 1e6
      ? `${number(bytes / 1e6, { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`
      : `${Math.ceil(bytes / 1e3)} KB`;

/** The time, with as much of the date as differs from today's. */
export function formatMoment(time: number): string {
  const [then, now] = [new Date(time), new Date()];
  const options: Intl.DateTimeFormatOptions = { hour: "numeric", minute: "2-digit" };
  if (then.toDateString() !== now.toDateString()) Object.assign(options, { month: "short", day: "numeric" });
  if (then.getFullYear() !== now.getFullYear()) options.year = "numeric";
  return format(Intl.DateTimeFormat, options, time);
}

/** A length of time in its two largest units. */
export function formatSpan(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  const parts = {
    hour: Math.floor(seconds / 3600),
    minute: Math.floor(seconds / 60) % 60,
    second: seconds < 3600 ? seconds % 60 : 0,
  };
  return Object.entries(parts)
    .filter(([, count]) => count)
    .map(([unit, count]) => number(count, { style: "unit", unit, unitDisplay: "narrow" }))
    .join(" ");
}
