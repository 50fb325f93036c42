import mermaid, { type InitializeConfig } from "mermaid";

export type Palette = Record<"page" | "panel" | "ink" | "muted" | "line-strong" | "accent" | "accent-soft", string>;
export type Request = { source: string; dark: boolean; palette: Palette };
export type Drawing = { svg: string; width: number; height: number };

/** Settings that a diagram's own front matter or directives cannot change. */
const LOCKED = ["securityLevel", "theme", "themeVariables", "darkMode", "fontFamily", "altFontFamily"];

/** Lays a diagram out, or gives null if it is invalid. Mermaid needs no document for this, so it cannot fetch an image. */
export async function layOut({ source, dark, palette }: Request): Promise<Drawing | null> {
  const config: InitializeConfig = {
    // Strict, and remote images refused too. This version draws every label as SVG text, never as HTML.
    securityLevel: "stricter",
    // Plain colours, since older WebKit lacks the relative colour syntax that the variables use.
    output: { cssVariables: false },
    secure: LOCKED,
    theme: dark ? "dark" : "default",
    themeVariables: {
      fontSize: "14px",
      background: palette.panel,
      primaryColor: palette["accent-soft"],
      mainBkg: palette["accent-soft"],
      primaryBorderColor: palette.accent,
      nodeBorder: palette.accent,
      primaryTextColor: palette.ink,
      textColor: palette.ink,
      lineColor: palette.muted,
      edgeLabelBackground: palette.panel,
      clusterBkg: palette.page,
      clusterBorder: palette["line-strong"],
    },
  };
  mermaid.initialize(config);
  try {
    const { svg, width, height } = await mermaid.render("diagram", source);
    return { svg, width, height };
  } catch {
    return null;
  }
}
