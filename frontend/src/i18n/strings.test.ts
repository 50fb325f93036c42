import { expect, test } from "vitest";
import { en } from "./en";
import { zhTW } from "./zh-TW";

function placeholders(strings) {
  if (typeof strings === "string") return [...strings.matchAll(/\{\{(\w+)/g)].map(([, name]) => name).sort();
  return Object.fromEntries(Object.entries(strings).map(([key, value]) => [key, placeholders(value)]));
}

test("each sentence takes the same values in both languages", () => {
  expect(placeholders(zhTW)).toEqual(placeholders(en));
});
