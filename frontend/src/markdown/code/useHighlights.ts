import { useEffect, useMemo, useRef, useState } from "react";
import { Cache } from "../cache";
import type { Code } from "../parse/blocks";
import { type Sequence, sizeOf } from "../parse/sequence";
import { type Highlight, Highlighter } from "./highlighter";
import { findLanguage } from "./languages";

const cache = new Cache<Sequence<Highlight>>(500_000);

/** The highlights of as many of the block's lines as have been worked out. */
export function useHighlights(code: Code): Sequence<Highlight> {
  const language = findLanguage(code.language);
  const key = useMemo(
    () => (language && !code.growing ? `${language}\n${code.lines.flat().join("\n")}` : undefined),
    [language, code],
  );
  const [highlights, setHighlights] = useState<Sequence<Highlight>>([]);
  const cached = useMemo(() => (key === undefined ? undefined : cache.get(key)), [key]);
  const current = useRef<{ highlighter: Highlighter; key: string | undefined }>(undefined);

  useEffect(
    () => () => {
      current.current?.highlighter.stop();
      current.current = undefined;
    },
    [language],
  );

  useEffect(() => {
    // Finished code that changes is other code, and starts over.
    if (cached || (current.current?.key !== undefined && current.current.key !== key)) {
      current.current?.highlighter.stop();
      current.current = undefined;
    }
    if (!language || cached) return;
    const highlighter = current.current?.highlighter ?? new Highlighter(language, setHighlights);
    current.current = { highlighter, key };
    highlighter.update(code);
  }, [language, code, key, cached]);

  useEffect(() => {
    if (key === undefined || sizeOf(highlights) !== sizeOf(code.lines)) return;
    const lines = code.lines.flat();
    if (highlights.flat().every(({ text }, index) => text === lines[index])) cache.set(key, highlights, key.length);
  }, [key, code, highlights]);

  return cached ?? (language ? highlights : []);
}
