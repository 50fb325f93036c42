// biome-ignore-all lint/suspicious/noArrayIndexKey: text only grows at its end, so a position is an identity

import { memo, type ReactNode } from "react";
import { useHost } from "../host";
import { MAX_RUN } from "../limits";
import { PlainText } from "../PlainText";
import type { Code } from "../parse/blocks";
import { Scroller } from "../Scroller";
import { Frame } from "./Frame";
import type { Highlight } from "./highlighter";
import { useHighlights } from "./useHighlights";

export function CodeBlock({ code }: { code: Code }): ReactNode {
  return (
    <Frame code={code}>
      <Source code={code} />
    </Frame>
  );
}

export function Source({ code }: { code: Code }): ReactNode {
  const highlights = useHighlights(code);
  return (
    <Scroller as="pre" className="md-source" label={useHost().labels.code}>
      <code>
        {code.lines.map((lines, index) => (
          <Lines key={index} lines={lines} highlights={highlights[index]} />
        ))}
      </code>
    </Scroller>
  );
}

type LinesProps = { lines: readonly string[]; highlights: readonly Highlight[] | undefined };

// Groups and lines are blocks of their own, so that a new line leaves the layout of the others alone.
const Lines = memo(function Lines({ lines, highlights }: LinesProps): ReactNode {
  return (
    <span className="md-lines">
      {lines.map((text, index) => (
        <Line key={index} text={text} highlight={highlights?.[index]} />
      ))}
    </span>
  );
});

export const Line = memo(function Line({
  text,
  highlight,
}: {
  text: string;
  highlight: Highlight | undefined;
}): ReactNode {
  const line = `${text}\n`;
  if (text.length > MAX_RUN) return <PlainText text={line} />;
  if (highlight?.text !== text || !highlight.spans.some(([, kind]) => kind)) return <span>{line}</span>;
  const { spans } = highlight;
  return (
    <span>
      {spans.map(([end, kind], index) => {
        const piece = line.slice(spans[index - 1]?.[0] ?? 0, index === spans.length - 1 ? undefined : end);
        return kind ? (
          <span key={end} className={`md-${kind}`}>
            {piece}
          </span>
        ) : (
          piece
        );
      })}
    </span>
  );
});
