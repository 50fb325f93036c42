// CommonMark's block structure, a line at a time. marked's own block lexer needs
// the whole of a list, table or fence again whenever it grows; this one resumes.

import { MAX_DEPTH, MAX_LINE } from "../limits";
import { type Container, isContainer } from "./blocks";
import {
  beginIndentedCode,
  beginLeaf,
  CODE_INDENT,
  continueCode,
  continueMaths,
  define,
  isRule,
  underline,
} from "./leaves";
import { Line } from "./line";
import { weigh } from "./marks";
import { extendParagraph } from "./paragraph";
import { append } from "./sequence";
import { readRow } from "./table";
import type { Tree } from "./tree";

const LIST_MARK = /^(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/;
const TASK_MARK = /^\[([ xX])\](?=[ \t]|$)/;

export function readLine(tree: Tree, text: string): void {
  const line = new Line(text);
  tree.nodes++;

  let depth = 0;
  for (const block of tree.open) {
    if (!isContainer(block) || !continues(block, line, block === tree.tip)) break;
    depth++;
  }

  // The open leaf, if the line stayed inside every container around it.
  const leaf = depth === tree.open.length - 1 ? tree.tip : undefined;
  if (leaf?.kind === "code" && continueCode(tree, leaf, line)) return;
  if (leaf?.kind === "maths" && continueMaths(tree, leaf, line)) return;
  if (leaf?.kind === "paragraph" && line.indent < CODE_INDENT && underline(tree, leaf, line.content)) return;

  while (line.indent < CODE_INDENT && depth < MAX_DEPTH && beginContainer(tree, depth, line)) depth = tree.open.length;

  if (line.blank) {
    tree.closeTo(depth);
  } else if (line.content.length > MAX_LINE) {
    tree.begin(depth, { kind: "plain", text: line.content });
  } else {
    tree.nodes += weigh(line.content);
    if (line.indent >= CODE_INDENT || !beginLeaf(tree, depth, line)) readText(tree, depth, line);
  }
}

/** Whether the line stays inside the container. Takes the container's mark or indentation off it if so. */
function continues(container: Container, line: Line, innermost: boolean): boolean {
  if (container.kind === "list") return true;
  if (container.kind === "quote") return skipQuoteMark(line);
  if (line.blank ? innermost && container.children.length === 0 : line.indent < container.indent) return false;
  line.dedent(container.indent);
  return true;
}

function skipQuoteMark(line: Line): boolean {
  if (line.indent >= CODE_INDENT || !line.content.startsWith(">")) return false;
  line.skipMark(1);
  line.dedent(1);
  return true;
}

function beginContainer(tree: Tree, depth: number, line: Line): boolean {
  if (!skipQuoteMark(line)) return beginItem(tree, depth, line);
  tree.begin(depth, { kind: "quote", children: [] });
  return true;
}

function beginItem(tree: Tree, depth: number, line: Line): boolean {
  const [mark, digits] = LIST_MARK.exec(line.content) ?? [];
  if (!mark || isRule(line.content)) return false;
  const start = digits === undefined ? undefined : Number(digits);
  const interrupts = tree.open[depth]?.kind === "paragraph";
  if (interrupts && ((start ?? 1) !== 1 || line.content.trimEnd() === mark)) return false;

  const markEnd = line.indent + mark.length;
  line.skipMark(mark.length);
  const padding = line.blank || line.indent > CODE_INDENT ? 1 : line.indent;
  line.dedent(padding);
  const task = line.indent === 0 ? TASK_MARK.exec(line.content) : null;
  if (task) {
    line.skipMark(task[0].length);
    line.dedent(line.indent);
  }

  tree.closeTo(depth);
  const marker = mark.slice(-1);
  const parent = tree.tip;
  if (parent?.kind !== "list" || parent.marker !== marker)
    tree.begin(depth, { kind: "list", marker, start, children: [] });
  const checked = task ? task[1] !== " " : undefined;
  tree.begin(tree.open.length, { kind: "item", indent: markEnd + padding, checked, children: [] });
  return true;
}

function readText(tree: Tree, depth: number, line: Line): void {
  const { tip } = tree;
  if (tip?.kind === "paragraph") {
    // A paragraph runs on even without its containers' marks.
    tree.replaceTip(extendParagraph(tip, line.content));
  } else if (line.indent >= CODE_INDENT) {
    beginIndentedCode(tree, depth, line);
  } else if (tip?.kind === "table" && depth === tree.open.length - 1) {
    const row = readRow(line.content, tip.align.length);
    tree.replaceTip({ ...tip, rows: append(tip.rows, row) });
    tree.nodes += row.length;
  } else if (define(tree, line.content)) {
    tree.closeTo(depth);
  } else {
    tree.begin(depth, extendParagraph(undefined, line.content));
  }
}
