import type { ParseKeys } from "i18next";

/** What the palette finds on these pages of the settings. */
export const accountRows: ParseKeys[][] = [["account.password"], ["account.devices", "account.signOut"]];

export const servingRows: ParseKeys[][] = [
  ["serving.switch"],
  ["serving.phone", "serving.code"],
  ["serving.reach", "serving.ways.certificate", "serving.ways.proxy", "serving.fields.port"],
];
