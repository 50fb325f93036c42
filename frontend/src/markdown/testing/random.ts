/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const PREFIXES = ["", "", "", "", "- ", "1. ", "2) ", "> ", "  ", "   ", "    ", "\t", "  - ", "> - ", "- [x] ", "## "];
const BODIES = [
  ...["", "", "", "plain words", "**bold** and *leaning*", "**提醒：**請先備份", "`code` &amp; 😀", "**open", "shut**"],
  ...["```", "```text", "~~~", "---", "===", "| a | b |", "|---|--:|", "a | b", "$$", "\\[", "\\]", "x^2 $y_1$ $5"],
  ...["[ref] [a](https://a.test)", "[ref]: https://ref.test", "https://b.test。", "![i](https://c.test/i)", "<b>"],
];

/** Lines of clashing Markdown, with every kind of line ending. */
export function randomMarkdown(random: (bound: number) => number, lines: number): string {
  const pick = (from: string[]) => from[random(from.length)];
  const line = () => `${pick(PREFIXES)}${random(150) ? pick(BODIES) : "long *line*. ".repeat(400)}`;
  return Array.from({ length: lines }, () => line() + pick(["\n", "\n", "\n", "\r\n", "\r", ""])).join("");
}
