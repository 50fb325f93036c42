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
    theme: chooseTheme(source, dark),
    look: "classic",
    sequence: { mirrorActors: false, height: 40 },
    // Its own width of 1,200 would be shrunk to the column, and its labels with it.
    gantt: { useWidth: 780, fontSize: 14, sectionFontSize: 14, barHeight: 24, leftPadding: 110, rightPadding: 35 },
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
      actorBkg: palette["accent-soft"],
      actorBorder: palette.accent,
      actorLineColor: palette["line-strong"],
      signalColor: palette.muted,
      noteBkgColor: palette.page,
      noteBorderColor: palette["line-strong"],
      noteTextColor: palette.ink,
      pieTitleTextSize: "16px",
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

/** Boxes and arrows keep to the accent colour; charts need several to tell their series apart. */
function chooseTheme(source: string, dark: boolean): InitializeConfig["theme"] {
  if (/^[ \t]{0,8}(?:flowchart|graph|(?:sequence|state|class|er)Diagram)/m.test(source))
    return dark ? "redux-dark" : "redux";
  return dark ? "dark" : "default";
}
