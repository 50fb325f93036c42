import type { ParseKeys } from "i18next";

/** What the palette finds on this page of the settings. */
export const creditRows: ParseKeys[][] = [["credits.balances", "credits.grant", "credits.history"], ["credits.prices"]];
