import type { Links } from "marked";
import { type Block, type Document, isContainer } from "./blocks";
import { append, type Sequence } from "./sequence";

/** A document being built: finished blocks, and the chain of open ones that the next line may continue. */
export class Tree {
  /** Outermost first. A block joins its parent's children when it closes. */
  open: Block[] = [];
  definitions: Links = Object.create(null);
  definitionCount = 0;
  /** Lines, blocks, cells and marks so far. */
  nodes = 0;
  private finished: Sequence<Block> = [];

  get tip(): Block | undefined {
    return this.open.at(-1);
  }

  /** A copy to try an unfinished line on. Blocks are immutable, so it costs only the depth. */
  fork(): Tree {
    return Object.assign(new Tree(), this, { open: [...this.open] });
  }

  replaceTip(block: Block): void {
    this.open[this.open.length - 1] = block;
  }

  /** Opens a block inside the first `depth` open blocks, closing any deeper ones. */
  begin(depth: number, block: Block): void {
    this.closeTo(depth);
    if (this.tip?.kind === "list" && block.kind !== "item") this.closeTip();
    this.open.push(block);
    this.nodes++;
  }

  closeTo(depth: number): void {
    while (this.open.length > depth) this.closeTip();
  }

  closeTip(): void {
    const block = this.open.pop();
    if (!block) return;
    const parent = this.tip;
    if (parent && isContainer(parent)) this.replaceTip({ ...parent, children: append(parent.children, block) });
    else this.finished = append(this.finished, block);
  }

  finish(): Document {
    this.closeTo(0);
    return { blocks: this.finished, definitions: this.definitions };
  }
}
