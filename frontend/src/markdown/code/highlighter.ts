import { LazyWorker } from "../lazyWorker";
import { MAX_HIGHLIGHTED_LINES } from "../limits";
import type { Code } from "../parse/blocks";
import { append, itemAt, type Sequence, sizeOf } from "../parse/sequence";
import type { Language } from "./languages";
import type { Request, Spans } from "./tokenize";

/** A line's colours, with the text that they were worked out for. */
export type Highlight = { text: string; spans: Spans };

/** Lines per request: few enough that drawing the answer fits in a frame. */
const BATCH = 32;

const worker = new LazyWorker<Request, Spans[]>(
  () => new Worker(new URL("./highlight.worker.ts", import.meta.url), { type: "module" }),
);
let nextBlock = 0;

/** Highlights one code block as it grows. Each finished line goes to the worker once. */
export class Highlighter {
  private readonly block = nextBlock++;
  private highlights: Sequence<Highlight> = [];
  private code: Code | undefined;
  private busy = false;
  private stopped = false;
  private release: (() => void) | undefined;

  constructor(
    private readonly language: Language,
    private readonly report: (highlights: Sequence<Highlight>) => void,
  ) {}

  update(code: Code): void {
    this.code = code;
    // On failure the code simply stays plain.
    if (!this.busy) this.catchUp().catch(() => this.stop());
  }

  stop(): void {
    this.stopped = true;
    if (!this.release) return;
    worker.call({ block: this.block, language: this.language, lines: [], last: true }).catch(() => {});
    this.release();
    this.release = undefined;
  }

  private async catchUp(): Promise<void> {
    this.busy = true;
    while (this.code && !this.stopped) {
      const lines = this.nextLines(this.code);
      if (lines.length === 0) {
        if (!this.code.growing) this.stop();
        break;
      }
      this.release ??= worker.hold();
      const spans = await worker.call({ block: this.block, language: this.language, lines, last: false });
      if (this.stopped) break;
      for (const [index, text] of lines.entries()) {
        this.highlights = append(this.highlights, { text, spans: spans[index] ?? [] });
      }
      this.report(this.highlights);
    }
    this.busy = false;
  }

  private nextLines(code: Code): string[] {
    const start = sizeOf(this.highlights);
    const finished = sizeOf(code.lines) - (code.growing === "line" ? 1 : 0);
    const end = Math.min(finished, start + BATCH, MAX_HIGHLIGHTED_LINES);
    return Array.from({ length: end - start }, (_, offset) => itemAt(code.lines, start + offset) ?? "");
  }
}
