import { MAX_RUN } from "../limits";
import type { Paragraph } from "./blocks";
import { append } from "./sequence";

/** Starts a paragraph, or adds a line to one. Its `text` never exceeds MAX_RUN. */
export function extendParagraph(paragraph: Paragraph | undefined, line: string): Paragraph {
  let runs = paragraph?.runs ?? [];
  let text = paragraph ? `${paragraph.text}\n${line}` : line;
  while (text.length > MAX_RUN) {
    const cut = findCut(text.slice(0, MAX_RUN));
    runs = append(runs, text.slice(0, cut));
    text = text.slice(cut);
  }
  return { kind: "paragraph", runs, text };
}

/** Runs are drawn one below the other, so a cut is invisible at a line break and least harmful after a sentence. */
function findCut(text: string): number {
  if (text.includes("\n")) return lastBreakOutsideSpans(text) || text.lastIndexOf("\n") + 1;
  for (const ending of ["。", ". ", "，", " "]) {
    const index = text.lastIndexOf(ending);
    if (index > text.length / 2) return index + ending.length;
  }
  return wholeCharacters(text, text.length);
}

function lastBreakOutsideSpans(text: string): number {
  const unclosed = new Set<string>();
  let cut = 0;
  for (const { 0: mark, index } of text.matchAll(/\n|\*\*|~~|\$\$|`/g)) {
    if (mark !== "\n") {
      if (!unclosed.delete(mark)) unclosed.add(mark);
    } else if (unclosed.size === 0) cut = index + 1;
  }
  return cut;
}

/** Moves `end` back if it would split a surrogate pair. */
export function wholeCharacters(text: string, end: number): number {
  return (text.charCodeAt(end - 1) & 0xfc00) === 0xd800 ? end - 1 : end;
}
