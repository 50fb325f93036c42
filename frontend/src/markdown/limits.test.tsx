// @vitest-environment jsdom
import { expect, test } from "vitest";
import { MAX_DEPTH, MAX_NODES } from "./limits";
import { Reader } from "./parse/reader";
import { mount, until } from "./testing/mount";

test.each([
  ["quotes", ">".repeat(20_000)],
  ["lists", "- ".repeat(10_000)],
  ["stars", "*".repeat(15_000)],
  ["openers", "*aaaa ".repeat(3000)],
  ["nested emphasis", `${"*".repeat(390)}a${"*".repeat(390)}`],
  ["brackets", "[".repeat(15_000)],
  ["nested links", `${"[".repeat(300)}a${"](b)".repeat(300)}`],
  ["nested images", `${"![".repeat(300)}a${"](b)".repeat(300)}`],
  ["open links", "[a](bb".repeat(3000)],
  ["backticks", "`a``".repeat(4000)],
  ["open maths", "\\(a \\[b ".repeat(2000)],
  ["columns", `${"|a".repeat(5000)}\n${"|-".repeat(5000)}\n`],
  ["one line of 1 MB", "word ".repeat(200_000)],
  ["one code line of 1 MB", `\`\`\`\n${"x".repeat(1_000_000)}`],
])(
  "%s neither freeze nor crash",
  async (_, start) => {
    const text = `${start} end`;
    const view = mount(text, true);
    view.show(text);
    await until(() => view.text().trimEnd().endsWith("end"));
    expect(view.all("blockquote, ul, li").length).toBeLessThanOrEqual(MAX_DEPTH);
  },
  15_000,
);

test.each([9000, 40_000])("a line of %i emoji keeps every character", async (count) => {
  const text = `a${"😀".repeat(count)}`;
  const view = mount(text);
  await until(() => view.text().length >= text.length);
  expect(view.text()).toBe(text);
  expect(view.texts(".md-run, .md-plain").filter((run) => /\p{Surrogate}/u.test(run))).toEqual([]);
});

test("what follows too many blocks is plain text", () => {
  const text = `${"- a\n".repeat(MAX_NODES)}end`;
  const reader = new Reader();
  while (reader.read(text, false).behind);
  expect(reader.read(text, false).blocks.flat().at(-1)).toEqual({
    kind: "plain",
    text: expect.stringMatching(/^- a\n.*end$/s),
  });
});
