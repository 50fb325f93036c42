import type { Links } from "marked";
import type { Sequence } from "./sequence";

// Blocks are immutable, and hold their inline text unparsed.

export type Paragraph = Readonly<{
  kind: "paragraph";
  /** The finished start of a very long paragraph; `text` is the rest. */
  runs: Sequence<string>;
  text: string;
}>;
export type Heading = Readonly<{ kind: "heading"; level: number; text: string }>;
export type Rule = Readonly<{ kind: "rule" }>;
export type Code = Readonly<{
  kind: "code";
  language: string;
  lines: Sequence<string>;
  /** The opening marks, or "" for indented code. */
  fence: string;
  indent: number;
  /** Blank lines that belong to indented code only if more of it follows. */
  blanks: number;
  /** Whether the closing fence was seen. */
  closed: boolean;
  /** Set while more lines may come: "line" if the last one is itself unfinished. */
  growing?: "block" | "line";
}>;
export type Maths = Readonly<{ kind: "maths"; source: string; closer: string; closed: boolean }>;
export type Alignment = "left" | "center" | "right";
export type Row = readonly string[];
export type Table = Readonly<{ kind: "table"; align: readonly Alignment[]; head: Row; rows: Sequence<Row> }>;
export type Quote = Readonly<{ kind: "quote"; children: Sequence<Block> }>;
export type List = Readonly<{
  kind: "list";
  /** The bullet, or the "." or ")" after the number. */
  marker: string;
  start: number | undefined;
  children: Sequence<Block>;
}>;
export type Item = Readonly<{ kind: "item"; indent: number; checked: boolean | undefined; children: Sequence<Block> }>;
/** Text past a limit, shown as it is. */
export type Plain = Readonly<{ kind: "plain"; text: string }>;

export type Container = Quote | List | Item;
export type Block = Container | Paragraph | Heading | Rule | Code | Maths | Table | Plain;

export type Document = Readonly<{ blocks: Sequence<Block>; definitions: Links }>;

export function isContainer(block: Block): block is Container {
  return "children" in block;
}
