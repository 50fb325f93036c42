import { type RefObject, useLayoutEffect, useRef } from "react";

/** In pixels: two lines of prose. */
const ROOM = 50;

/**
 * Keeps a little room below a long reply while it streams, so that the view that follows it scrolls for every third
 * line. Without a GPU each scroll paints the whole view again, which costs far more than drawing the line.
 */
export function useRoomToGrow(streaming: boolean): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  const held = useRef(0);

  useLayoutEffect(() => {
    if (!box.current) return;
    const height = streaming ? heightToHold(contentHeight(box.current), held.current) : 0;
    if (height === held.current) return;
    held.current = height;
    box.current.style.minHeight = height ? `${height}px` : "";
  });
  return box;
}

function contentHeight(box: HTMLElement): number {
  const last = box.lastElementChild;
  return last ? last.getBoundingClientRect().bottom - box.getBoundingClientRect().top : 0;
}

function heightToHold(content: number, held: number): number {
  // A short reply has few lines to save on, and the room would show.
  if (content < window.innerHeight) return 0;
  const wanted = Math.ceil(content) + ROOM;
  return content <= held && held <= wanted ? held : wanted;
}
