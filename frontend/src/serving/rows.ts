import type { ParseKeys } from "i18next";

/** What the palette finds on these pages of the settings. */
export const accountRows: ParseKeys[][] = [];
export const servingRows: ParseKeys[][] = [];
