import i18next from "i18next";
import type { Money, Tally } from "../api/api.gen";
import { formatCost, formatCount } from "../i18n/format";

const dollar = 1_000_000;
const credit = dollar / 100;

export const toDollars = (money: Money) => money / dollar;

export const formatMoney = (money: Money) => formatCost(toDollars(money));

/** Exactly, as a price must be. */
export const formatRate = (money: Money) =>
  toDollars(money).toLocaleString(i18next.language, {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: 6,
    trailingZeroDisplay: "stripIfInteger",
  });

export const formatCredits = (money: Money, signDisplay: "auto" | "always" = "auto") =>
  (money / credit).toLocaleString(i18next.language, {
    maximumFractionDigits: Math.abs(money) < credit ? 4 : 2,
    signDisplay,
  });

/** A YYYY-MM-DD, which is the same day in every time zone. */
export const formatDay = (day: string) =>
  new Date(day).toLocaleDateString(i18next.language, {
    timeZone: "UTC",
    year: day.startsWith(String(new Date().getFullYear())) ? undefined : "numeric",
    month: "short",
    day: "numeric",
  });

export const measures = {
  tokens: { of: (tally: Tally) => tally.input + tally.output, format: formatCount },
  cost: { of: (tally: Tally) => tally.cost, format: formatMoney },
  charged: { of: (tally: Tally) => tally.charged, format: (money: Money) => formatCredits(money) },
};

export type Measure = keyof typeof measures;

export const formatMeasure = (measure: Measure, tally: Tally) => measures[measure].format(measures[measure].of(tally));
