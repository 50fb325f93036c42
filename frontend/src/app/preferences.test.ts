import { readFileSync } from "node:fs";
// @vitest-environment jsdom
import { expect, test } from "vitest";
import { parsePreferences } from "./preferences";

test("a value of the wrong sort gives way to its default, and the rest are kept", () => {
  const defaults = parsePreferences("");
  const edited = '{"theme":"dark","zoom":9000,"depth":"x","models":[],"favourites":null,"sidebar":false}';
  expect(parsePreferences(edited)).toEqual({ ...defaults, theme: "dark", sidebar: false });
  for (const broken of ["null", "{", "7"]) expect(parsePreferences(broken)).toEqual(defaults);
});

test("stored preferences are read whole", () => {
  const stored = readFileSync("../internal/runtime/testdata/stored/schema-012/config/preferences.json", "utf8");
  expect(parsePreferences(stored)).toMatchObject(JSON.parse(stored));
});
