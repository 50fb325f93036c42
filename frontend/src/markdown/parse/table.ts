import { MAX_COLUMNS, MAX_RUN } from "../limits";
import type { Alignment, Row } from "./blocks";

const DIVIDER = /\\.|\|/g;
const DIVIDER_OUTSIDE_SPANS = /\\.|`[^`]+`|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)|\|/g;

/** Reads the row of dashes under a table's head; undefined if the line is not one. */
export function readAlignments(line: string): Alignment[] | undefined {
  if (!/^[-|: \t]+$/.test(line) || !/[|:]/.test(line) || /^-[ \t]/.test(line)) return undefined;
  const cells = split(line, DIVIDER);
  if (cells.length > MAX_COLUMNS || !cells.every((cell) => /^:?-+:?$/.test(cell))) return undefined;
  return cells.map((cell) => (cell.endsWith(":") ? (cell.startsWith(":") ? "center" : "right") : "left"));
}

/** Splits a row. Models often leave "|" unescaped in code and maths, so those are kept whole if cells are too many. */
export function readCells(line: string, columns: number): Row {
  const cells = split(line, DIVIDER);
  return cells.length > columns && line.length <= MAX_RUN ? split(line, DIVIDER_OUTSIDE_SPANS) : cells;
}

/** GFM drops surplus cells; here they join the last one, so that no word is lost. */
export function readRow(line: string, columns: number): Row {
  const cells = readCells(line, columns);
  if (cells.length <= columns) return cells;
  return [...cells.slice(0, columns - 1), cells.slice(columns - 1).join(" | ")];
}

function split(line: string, divider: RegExp): string[] {
  const row = line.trim();
  const cells: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of row.matchAll(divider)) {
    if (mark !== "|") continue;
    if (index > 0) cells.push(row.slice(start, index));
    start = index + 1;
  }
  if (start < row.length || cells.length === 0) cells.push(row.slice(start));
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}
