import { CodeXml, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Source } from "../code/CodeBlock";
import { Frame } from "../code/Frame";
import { useHost } from "../host";
import type { Code } from "../parse/blocks";
import { renderHook } from "../renderHook";
import { Scroller } from "../Scroller";

/** A wide diagram shrinks this far to fit, then scrolls, so that its labels stay legible. */
const MIN_SCALE = 0.65;
const PIXELS_PER_REM = 16;

const usePicture = renderHook(
  async ({ source, dark }: { source: string; dark: boolean }) => (await import("./draw")).draw(source, dark),
  (picture) => picture.url.length,
);

/** A closed Mermaid fence. Shows its source until it is drawn, and for good if it is invalid. */
export function Diagram({ code }: { code: Code }): ReactNode {
  const { dark, labels } = useHost();
  const drawn = usePicture({ source: code.lines.flat().join("\n"), dark });
  const [showSource, setShowSource] = useState(false);
  // The old picture stays while the other theme's is drawn, so that nothing jumps.
  const [picture, setPicture] = useState(drawn);
  if (drawn !== undefined && drawn !== picture) setPicture(drawn);

  const toggle = picture && (
    <button type="button" onClick={() => setShowSource(!showSource)}>
      {showSource ? <Workflow /> : <CodeXml />}
      {showSource ? labels.showDiagram : labels.showSource}
    </button>
  );
  if (!picture || showSource) {
    return (
      <Frame code={code} action={toggle}>
        <Source code={code} />
      </Frame>
    );
  }
  const width = picture.width / PIXELS_PER_REM;
  const style = {
    width: `${width}rem`,
    minWidth: `${width * MIN_SCALE}rem`,
    aspectRatio: picture.width / picture.height,
  };
  return (
    <Frame code={code} action={toggle}>
      <Scroller as="div" className="md-diagram">
        <img src={picture.url} alt={labels.diagram} style={style} draggable={false} />
      </Scroller>
    </Frame>
  );
}
