import { MAX_MARKS, MAX_STEP, MAX_STEP_MARKS } from "../limits";

// Marks, far more than length, are what makes text slow to parse and draw.
const MARK = /[*_~[`$\n]|\\\(/g;

/** Roughly how many elements the text may become. A formula is many. */
export function weigh(text: string): number {
  return text.match(MARK)?.reduce((sum, mark) => sum + (mark === "$" || mark === "\\(" ? 5 : 1), 0) ?? 0;
}

export function isTooDense(text: string): boolean {
  return text.length > MAX_MARKS && (text.match(MARK)?.length ?? 0) > MAX_MARKS;
}

/** Where to stop reading in one render, having read up to `from`. */
export function stepEnd(text: string, from: number): number {
  if (text.length - from <= MAX_STEP_MARKS) return text.length;
  const step = text.slice(from, from + MAX_STEP);
  let marks = 0;
  for (const { index } of step.matchAll(MARK)) {
    if (++marks > MAX_STEP_MARKS) return from + index;
  }
  return from + step.length;
}
