import type { ReactNode } from "react";
import { MAX_RUN } from "./limits";
import { wholeCharacters } from "./parse/paragraph";

/** Unformatted text of any length, in pieces that the browser lays out only when they come into view. */
export function PlainText({ text }: { text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  for (let start = 0; start < text.length; ) {
    let piece = text.slice(start, start + MAX_RUN);
    if (start + MAX_RUN < text.length)
      piece = piece.slice(0, piece.lastIndexOf("\n") + 1 || wholeCharacters(piece, MAX_RUN));
    pieces.push(
      <span key={start} className="md-plain">
        {piece}
      </span>,
    );
    start += piece.length;
  }
  return pieces;
}
