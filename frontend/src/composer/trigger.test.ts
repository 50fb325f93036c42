import { expect, test } from "vitest";
import { triggerAt } from "./trigger";

const at = (text) => triggerAt(text, text.length);

test("a sign opens a menu at the start, after a space and after Chinese", () => {
  expect(at("/")).toEqual({ sign: "/", query: "", start: 0 });
  expect(at("use $rev")).toEqual({ sign: "$", query: "rev", start: 4 });
  expect(at("請用/翻譯")).toEqual({ sign: "/", query: "翻譯", start: 2 });
  expect(at("好，$a")).toEqual({ sign: "$", query: "a", start: 2 });
});

test("prices, addresses and paths open none", () => {
  for (const text of [
    "NT$",
    "NT$300",
    "月費$300",
    "a$b@example.com",
    "and/or",
    "https://",
    "/usr/bin",
    "https://例子.tw/新聞/a",
    "/done ",
  ]) {
    expect(at(text), text).toBeUndefined();
  }
});
