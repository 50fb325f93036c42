import { MAX_DEFINITIONS, MAX_RUN } from "../limits";
import type { Code, Maths, Paragraph } from "./blocks";
import type { Line } from "./line";
import { extendParagraph } from "./paragraph";
import { append } from "./sequence";
import { readAlignments, readCells } from "./table";
import type { Tree } from "./tree";

/** Indentation that makes a line code, and so too deep for any mark. */
export const CODE_INDENT = 4;

const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^#{1,6}(?=[ \t]|$)/;
const RULE = /^([-*_])[ \t]*(?:\1[ \t]*){2,}$/;
// Narrower than CommonMark, where footnotes and lines like "[1]: 說明" would vanish as definitions.
const DEFINITION = /^\[(?!\^)([^[\]]+)\]:[ \t]*<?((?:https?:\/\/|mailto:)[^\s<>]+)>?(?:[ \t]+["'(](.*)["')])?[ \t]*$/i;

export function isRule(content: string): boolean {
  return content.length <= MAX_RUN && RULE.test(content);
}

/** Starts the fence, heading, rule or display maths that the line opens, if any. */
export function beginLeaf(tree: Tree, depth: number, line: Line): boolean {
  const { content, indent } = line;
  const fence = FENCE.exec(content)?.[0];
  if (fence) {
    const language = /[^\s{},:]+/.exec(content.slice(fence.length))?.[0] ?? "";
    tree.begin(depth, { kind: "code", language, lines: [], fence, indent, blanks: 0, closed: false });
    return true;
  }
  const level = HEADING.exec(content)?.[0].length;
  if (level) {
    const text = content
      .slice(level)
      .trimEnd()
      .replace(/[ \t]#+$/, "");
    tree.begin(depth, { kind: "heading", level, text: text.trim() });
  } else if (isRule(content)) {
    tree.begin(depth, { kind: "rule" });
  } else {
    return beginMaths(tree, depth, content.trimEnd());
  }
  tree.closeTip();
  return true;
}

export function beginIndentedCode(tree: Tree, depth: number, line: Line): void {
  line.dedent(CODE_INDENT);
  const lines = [[line.text]];
  tree.begin(depth, { kind: "code", language: "", lines, fence: "", indent: CODE_INDENT, blanks: 0, closed: false });
}

export function continueCode(tree: Tree, code: Code, line: Line): boolean {
  if (code.fence) {
    if (line.indent < CODE_INDENT && line.content.startsWith(code.fence) && /^(?:`+|~+)[ \t]*$/.test(line.content)) {
      tree.replaceTip({ ...code, closed: true });
      tree.closeTip();
      return true;
    }
  } else if (line.blank) {
    tree.replaceTip({ ...code, blanks: code.blanks + 1 });
    return true;
  } else if (line.indent < CODE_INDENT) {
    return false;
  }
  let lines = code.lines;
  for (let blank = 0; blank < code.blanks; blank++) lines = append(lines, "");
  line.dedent(code.indent);
  tree.replaceTip({ ...code, lines: append(lines, line.text), blanks: 0 });
  return true;
}

function beginMaths(tree: Tree, depth: number, source: string): boolean {
  const closer = source.startsWith("$$") ? "$$" : source.startsWith("\\[") ? "\\]" : undefined;
  if (!closer || source.length > MAX_RUN) return false;
  // This "$$" ends a formula that began in the middle of an earlier line.
  if (closer === "$$" && tree.tip?.kind === "paragraph" && hasOpenDollars(tree.tip.text)) return false;
  const end = source.indexOf(closer, 2);
  const closed = end > 2 && end === source.length - 2;
  const opens = end < 0 && (source.length === 2 || /[\\^_=]/.test(source.slice(2)));
  if (!closed && !opens) return false;
  tree.begin(depth, { kind: "maths", source, closer, closed });
  if (closed) tree.closeTip();
  return true;
}

function hasOpenDollars(text: string): boolean {
  return text.replace(/`[^`]*`/g, "").split("$$").length % 2 === 0;
}

/** A formula that is never closed gives up at the next heading or fence, so it cannot swallow the reply. */
export function continueMaths(tree: Tree, maths: Maths, line: Line): boolean {
  const { content } = line;
  if (maths.source.length + content.length > MAX_RUN || HEADING.test(content) || FENCE.test(content)) return false;
  const index = content.indexOf(maths.closer);
  const closed = index >= 0;
  const end = closed ? index + maths.closer.length : content.length;
  tree.replaceTip({ ...maths, source: `${maths.source}\n${content.slice(0, end)}`, closed });
  if (closed) tree.closeTip();
  const after = content.slice(end).trim();
  if (after) tree.begin(tree.open.length, extendParagraph(undefined, after));
  return true;
}

/** Turns the open paragraph into a heading, or its last line into a table's head, if the line underlines it. */
export function underline(tree: Tree, paragraph: Paragraph, content: string): boolean {
  const { text, runs } = paragraph;
  if (runs.length === 0 && /^(?:=+|-+)[ \t]*$/.test(content)) {
    tree.replaceTip({ kind: "heading", level: content.startsWith("=") ? 1 : 2, text: text.trim() });
    tree.closeTip();
    return true;
  }
  const align = readAlignments(content);
  if (!align) return false;
  const lineStart = text.lastIndexOf("\n") + 1;
  const head = readCells(text.slice(lineStart), align.length);
  if (head.length !== align.length) return false;
  const depth = tree.open.length - 1;
  if (lineStart > 0 || runs.length > 0) tree.replaceTip({ ...paragraph, text: text.slice(0, lineStart).trimEnd() });
  else tree.open.pop();
  tree.begin(depth, { kind: "table", align, head, rows: [] });
  tree.nodes += head.length;
  return true;
}

/** Records a link definition such as `[label]: https://example.com "Title"`. The first of a label wins. */
export function define(tree: Tree, content: string): boolean {
  const [, label, href, title] = (content.length <= MAX_RUN && DEFINITION.exec(content)) || [];
  if (!label || !href || tree.definitionCount >= MAX_DEFINITIONS) return false;
  tree.definitionCount++;
  // The same folding that marked applies when it looks a label up.
  const key = label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase().toLowerCase();
  tree.definitions = Object.assign(Object.create(null), { [key]: { href, title } }, tree.definitions);
  return true;
}
