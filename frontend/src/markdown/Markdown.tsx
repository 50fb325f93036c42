import { type ReactNode, useEffect, useMemo, useReducer, useState } from "react";
import { Blocks } from "./Blocks";
import { DefinitionsContext } from "./Inline";
import "./markdown.css";
import "./code/code.css";
import { Reader } from "./parse/reader";
import { useRoomToGrow } from "./useRoomToGrow";

/** Renders a message. While `streaming`, `text` may only grow, and only its unfinished end is parsed and drawn again. */
export function Markdown({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const [reader] = useState(() => new Reader());
  const [step, readOn] = useReducer((count: number) => count + 1, 0);
  const document = useMemo(() => reader.read(text, streaming), [reader, text, streaming, step]);
  const box = useRoomToGrow(streaming);

  useEffect(() => {
    if (!document.behind) return;
    const timer = setTimeout(readOn);
    return () => clearTimeout(timer);
  }, [document]);

  return (
    <div ref={box} className="md">
      <DefinitionsContext value={document.definitions}>
        <Blocks of={document.blocks} />
      </DefinitionsContext>
    </div>
  );
}
