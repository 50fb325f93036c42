// @vitest-environment jsdom
import { expect, test, vi } from "vitest";
import { mount, until } from "../testing/mount";
import { installWorkers } from "../testing/workers";
import { GRAMMARS } from "./grammars";
import type { Language } from "./languages";
import { type Request, tokenize } from "./tokenize";

vi.setConfig({ testTimeout: 60_000 });
const log = installWorkers();
const sentLines = () => log.splice(0).flatMap(({ request }) => (request as Request).lines);

test("an unknown language is labelled, stays plain and starts no worker", () => {
  const view = mount("```klingon\n<b>**a**</b>\n```");
  expect(view.texts(".md-language, pre")).toEqual(["klingon", "<b>**a**</b>\n"]);
  expect(log).toEqual([]);
});

test("Copy takes the exact code, without the list's indentation", async () => {
  const view = mount("- item\n  ````\n  \ta\n\n  ```\n  ````");
  await view.click("button");
  expect(view.copy.mock.calls).toEqual([["\ta\n\n```"]]);
  expect(view.texts("button")).toEqual(["Copied"]);
});

test("a failed copy does not claim success", async () => {
  const view = mount("    a");
  view.copy.mockRejectedValue(new Error("denied"));
  await view.click("button");
  expect(view.texts("button")).toEqual(["Copy"]);
});

test("streamed lines are highlighted once each, from the saved state", async () => {
  const text = "```Go\n/* one\ntwo */\nreturn 1\n```";
  const view = mount("```Go\n", true);
  for (let end = 7; end <= text.length; end++) {
    view.show(text.slice(0, end), true);
    if (text.slice(0, end).endsWith("one\n")) await until(() => view.all(".md-comment").length);
  }
  view.show(text);
  await until(() => view.all(".md-keyword").length);
  expect(view.texts(".md-comment")).toEqual(["/* one\n", "two */\n"]);
  expect(view.texts("pre")).toEqual(["/* one\ntwo */\nreturn 1\n"]);
  expect(sentLines()).toEqual(["/* one", "two */", "return 1"]);

  expect(mount(text).html()).toBe(view.html());
  expect(sentLines()).toEqual([]);
});

test("code that is replaced is highlighted afresh", async () => {
  const view = mount("```go\n// a\n```");
  await until(() => view.all(".md-comment").length);
  view.show("```go\nreturn\n```");
  await until(() => view.all(".md-keyword").length);
  expect(view.texts("pre")).toEqual(["return\n"]);
});

test("every listed grammar loads", async () => {
  for (const language of Object.keys(GRAMMARS) as Language[]) {
    expect(await tokenize({ block: -1, language, lines: ["x".repeat(2000)], last: true })).toEqual([[]]);
  }
});
