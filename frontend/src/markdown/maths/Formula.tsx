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

async function render(request: Request): Promise<string | null> {
  if (request.tex.length > MAX_RUN) return null;
  const [markup] = await Promise.all([worker.call(request), import("katex/dist/katex.min.css")]);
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
