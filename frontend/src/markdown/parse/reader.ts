import { MAX_NODES } from "../limits";
import type { Document } from "./blocks";
import { stepEnd } from "./marks";
import { preview } from "./preview";
import { readLine } from "./readLine";
import { Tree } from "./tree";

const OVERLAP = 64;

/**
 * Reads a growing text. Each finished line is parsed once, so the result cannot
 * depend on how the text arrived, and a finished block stays the same object.
 */
export class Reader {
  private tree = new Tree();
  private seen = "";
  private lineStart = 0;
  private streaming = false;

  /** Takes in a bounded step of new text; `behind` asks for another call. A text that is no continuation starts over. */
  read(text: string, streaming: boolean): Document & { behind: boolean } {
    if (!this.isContinuedBy(text, streaming)) {
      this.tree = new Tree();
      this.seen = "";
      this.lineStart = 0;
    }
    const from = this.seen.length;
    this.seen = text.slice(0, stepEnd(text, from));
    this.streaming = streaming;
    this.readLines(from);

    const behind = this.seen.length < text.length;
    const rest = this.seen.slice(this.lineStart);
    const tree = this.tree.fork();
    if (tree.nodes >= MAX_NODES) tree.begin(0, { kind: "plain", text: rest });
    else if (streaming || behind) preview(tree, rest);
    else if (rest) readLine(tree, rest);
    return { ...tree.finish(), behind };
  }

  private isContinuedBy(text: string, streaming: boolean): boolean {
    // A stream only grows, so a glance will do where comparing it all would cost more with every delta.
    const from = streaming && this.streaming ? Math.max(0, this.seen.length - OVERLAP) : 0;
    return text.startsWith(this.seen.slice(from), from);
  }

  private readLines(from: number): void {
    const { seen, tree } = this;
    if (from === 0 && seen.startsWith("\uFEFF")) this.lineStart = 1;
    for (const { 0: ending, index } of seen.slice(from).matchAll(/[\r\n]/g)) {
      if (tree.nodes >= MAX_NODES) return;
      const end = from + index;
      if (ending === "\r" || seen[end - 1] !== "\r") readLine(tree, seen.slice(this.lineStart, end));
      this.lineStart = end + 1;
    }
  }
}
