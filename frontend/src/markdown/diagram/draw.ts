import { LazyWorker } from "../lazyWorker";
import { cleanSvg } from "./clean";
import type { Drawing, Palette, Request } from "./layout";

export type Picture = { url: string; width: number; height: number };

const worker = new LazyWorker<Request, Drawing | null>(
  () => new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" }),
);

/** Draws a diagram in the page's colours. As an image it can run nothing, fetch nothing and style nothing else. */
export async function draw(source: string, dark: boolean): Promise<Picture | null> {
  const drawing = await worker.call({ source, dark, palette: readPalette() });
  const svg = drawing && cleanSvg(drawing.svg);
  if (!svg) return null;
  return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width: drawing.width, height: drawing.height };
}

function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const token = (name: keyof Palette) => style.getPropertyValue(`--${name}`).trim();
  return {
    page: token("page"),
    panel: token("panel"),
    ink: token("ink"),
    muted: token("muted"),
    "line-strong": token("line-strong"),
    accent: token("accent"),
    "accent-soft": token("accent-soft"),
  };
}
