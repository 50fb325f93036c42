// How the end of a reply looks while it is still arriving. Nothing here outlasts the stream.

import remend, { type RemendOptions } from "remend";
import { MAX_COLUMNS } from "../limits";
import type { Block, Paragraph } from "./blocks";
import { isTooDense } from "./marks";
import { readLine } from "./readLine";
import { readCells } from "./table";
import type { Tree } from "./tree";

// Marks alone, a fence's first line, the start of a task and a link definition could each still become something else.
const UNDECIDED = /^[-\s>*+_=#|:$\\\d.)]*(?:[`~]{0,2}|[`~]{3}.*|\[[ xX]?\]?|\[[^\]^]+\]:\s*(?:<?[hm].*)?)$/;
const MAX_UNDECIDED = 300;

const MENDING: RemendOptions = {
  linkMode: "text-only",
  katex: false,
  htmlTags: false,
  setextHeadings: false,
  comparisonOperators: false,
  singleTilde: false,
};

/** Reads the unfinished last line into a forked tree, so that marks do not flash up before their meaning is known. */
export function preview(tree: Tree, line: string): void {
  const before = tree.tip;
  // Any change lays a whole table out again, so a long one grows by whole rows.
  const waits =
    (before?.kind === "table" && before.rows.length > 1) || (line.length < MAX_UNDECIDED && UNDECIDED.test(line));
  if (!waits) {
    const { definitions } = tree;
    readLine(tree, line);
    tree.definitions = definitions;
  }
  const { tip } = tree;
  if (tip?.kind === "code") tree.replaceTip({ ...tip, growing: waits ? "block" : "line" });
  else if (tip?.kind === "paragraph") tree.replaceTip(previewParagraph(tip));
}

function previewParagraph(paragraph: Paragraph): Block {
  const { text, runs } = paragraph;
  if (runs.length === 0 && text.startsWith("|") && !text.includes("\n")) {
    const head = readCells(text, MAX_COLUMNS);
    if (head.length <= MAX_COLUMNS) return { kind: "table", align: head.map(() => "left"), head, rows: [] };
  }
  if (!/[*_`~[]/.test(text) || isTooDense(text)) return paragraph;
  return { ...paragraph, text: remend(text.replace(/(^|\s)[*_~`]+$/, "$1"), MENDING) };
}
