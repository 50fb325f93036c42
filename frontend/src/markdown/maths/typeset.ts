import katex from "katex";
import "katex/contrib/mhchem";
import { MAX_FORMULA_MARKUP } from "../limits";

export type Request = { tex: string; display: boolean };

/** KaTeX's markup for a formula, or null if it is invalid. Untrusted mode refuses links, images, classes and styles. */
export function typeset({ tex, display }: Request): string | null {
  try {
    const markup = katex.renderToString(tex, {
      displayMode: display,
      trust: false,
      strict: "ignore",
      maxSize: 20,
      maxExpand: 1000,
    });
    return markup.length > MAX_FORMULA_MARKUP ? null : markup;
  } catch {
    return null;
  }
}
