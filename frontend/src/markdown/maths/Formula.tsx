// Loaded up front, though its fonts are not: a style sheet added mid-stream restyles the whole page.
import "katex/dist/katex.min.css";
import { memo, type ReactNode } from "react";
import { LazyWorker } from "../lazyWorker";
import { MAX_RUN } from "../limits";
import { renderHook } from "../renderHook";
import { Scroller } from "../Scroller";
import type { Request } from "./typeset";

/** An inline formula with a longer source may be too wide for a phone, and gets a box to scroll in. */
const LONG_SOURCE = 48;

const worker = new LazyWorker<Request, string | null>(
  () => new Worker(new URL("./typeset.worker.ts", import.meta.url), { type: "module" }),
);

let fonts: Promise<unknown> | undefined;

async function render(request: Request): Promise<string | null> {
  if (request.tex.length > MAX_RUN) return null;
  // Loaded while the worker starts, so that the first formula is not laid out in stand-in fonts and then again.
  fonts ??= Promise.allSettled(["1em KaTeX_Main", "italic 1em KaTeX_Math"].map((font) => document.fonts?.load(font)));
  const [markup] = await Promise.all([worker.call(request), fonts]);
  return markup;
}

const useMarkup = renderHook(render, (markup) => markup.length);

/** Shows `source` until the formula is typeset, and for good if it is invalid. */
export const Formula = memo(function Formula({ tex, display, source }: Request & { source: string }): ReactNode {
  const markup = useMarkup({ tex, display });
  if (!markup) return <span className="md-unfinished">{source}</span>;
  // KaTeX built this markup, and escaped the source in it.
  const formula = <span className="md-formula" dangerouslySetInnerHTML={{ __html: markup }} />;
  if (!display && tex.length < LONG_SOURCE) return formula;
  return (
    <Scroller as="span" className={display ? "md-display" : "md-long-formula"}>
      {formula}
    </Scroller>
  );
});
