import { useLayoutEffect, useRef } from "react";
import { usePreferences } from "../app/preferences";

/** Text this long fills the box at any width, so it need not be measured. */
const fills = 20_000;

/**
 * Keeps a textarea showing the text, at the height that it needs. React's own
 * controlled value would write the whole text again at each key, which is slow for a long one.
 */
export function useBox(text: string, key: number) {
  const box = useRef<HTMLTextAreaElement>(null);
  const zoom = usePreferences((preferences) => preferences.zoom);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    if (element.value !== text) element.value = text;
    function fit() {
      if (!element) return;
      element.style.height = text.length > fills ? "100vh" : "";
      if (text && text.length <= fills) element.style.height = `${element.scrollHeight}px`;
    }
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [text, zoom, key]);

  return box;
}
