// @vitest-environment jsdom
import { expect, test, vi } from "vitest";
import { MAX_RUN } from "./limits";
import { parseInline } from "./parse/inline";
import { Reader } from "./parse/reader";
import { mount } from "./testing/mount";
import { randomMarkdown, seeded } from "./testing/random";

vi.mock("./parse/inline", { spy: true });
vi.mock("./maths/Formula", () => ({ Formula: ({ tex }: { tex: string }) => <var>{tex}</var> }));

function stream(text: string, random: (bound: number) => number, show: (start: string) => void): void {
  for (let end = 0; end < text.length; end += 1 + random(random(8) ? 8 : 900)) show(text.slice(0, end));
}

test("any chunking parses like the whole text", () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed);
    const text = randomMarkdown(random, 60);
    const reader = new Reader();
    stream(text, random, (start) => reader.read(start, true));
    expect(reader.read(text, false), `seed ${seed}`).toEqual(new Reader().read(text, false));
  }
});

test("any chunking draws like the whole text", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    const text = randomMarkdown(random, 40);
    const view = mount("", true);
    stream(text, random, (start) => view.show(start, true));
    view.show(text);
    expect(view.html(), `seed ${seed}`).toBe(mount(text).html());
  }
});

test.each([
  ["paragraphs", "", "Some **words** here.\n\n"],
  ["one paragraph", "", "Some **words** here.\n"],
  ["one line", "", "Some **words** here. "],
  ["a nested list", "> - top\n", ">   - Some **words** here.\n"],
  ["a table", "a | b\n--|--\n", "Some **words** | here\n"],
])("a delta to %s parses only the end and keeps what is drawn", (_, start, unit) => {
  const text = start + unit.repeat(300);
  const view = mount(text, true);
  const first = view.all("strong")[0];
  vi.mocked(parseInline).mockClear();
  view.show(`${text}${unit}`, true);
  const parsed = new Set(vi.mocked(parseInline).mock.calls.map(([source]) => source));
  expect([...parsed].join("").length).toBeLessThanOrEqual(MAX_RUN + unit.length);
  expect(vi.mocked(parseInline).mock.calls.length).toBeLessThanOrEqual(8);
  expect(view.all("strong")).toHaveLength(301);
  expect(view.all("strong")[0]).toBe(first);
});

test.each([
  ["a **bo", "<p>a <strong>bo</strong></p>"],
  ["a **", "<p>a</p>"],
  ["see [the do](https://a.te", "<p>see the do</p>"],
  ["text\n-", "<p>text</p>"],
  ["text\n```pyt", "<p>text</p>"],
  ["a $x^", "<p>a $x^</p>"],
])("the unfinished %j shows no stray marks", (source, html) => expect(mount(source, true).html()).toBe(html));

test("a table's head does not flash up as pipes", () => {
  expect(mount("| a | b |\n|--", true).texts("th")).toEqual(["a", "b"]);
});

test("a reply that stops short shows what was written", () => {
  const view = mount("a **bo", true);
  view.show("a **bo");
  expect(view.text()).toBe("a **bo");
});

test("a late definition completes an earlier link", () => {
  const view = mount("[a]\n\nmore\n\n", true);
  view.show("[a]\n\nmore\n\n[a]: https://a.test\n", true);
  expect(view.texts("[role=link]")).toEqual(["a"]);
});

test("another text replaces the first", () => {
  const view = mount("# one\n\ntext");
  view.show("# two\n\ntext, and longer");
  expect(view.html()).toBe("<h1>two</h1><p>text, and longer</p>");
});
