import { use, useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Pane, usePane } from "./open";

/** Within this many pixels of the end, the reader is at the end. */
const slack = 4;

/**
 * Follows the end of the timeline until the reader scrolls up, then holds their
 * place while turns come and go around it (WebKit has no scroll anchoring).
 * It reads on as either end comes near.
 */
export function useScroll() {
  const follower = use(Pane);
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef<{ following: boolean; top: number; anchor?: HTMLElement; anchorTop: number }>({
    following: true,
    top: 0,
    anchorTop: 0,
  }).current;
  const [away, setAway] = useState(false);

  /** Notes where the reader has scrolled to. */
  const note = useCallback(() => {
    const view = viewport.current;
    if (!view) return;
    const { scrollTop, scrollHeight, clientHeight } = view;
    const below = scrollHeight - scrollTop - clientHeight;
    if (scrollTop < place.top - 1 && below > slack) place.following = false;
    if (scrollTop > place.top && below <= slack && !follower.store.getState().later) place.following = true;
    place.top = scrollTop;
    setAway(!place.following && below > slack);
    if (scrollTop < clientHeight && (!place.following || scrollHeight <= clientHeight)) follower.readOn("earlier");
    else if (below < clientHeight) follower.readOn("later");
    if (place.following) return;
    const rows = content.current?.querySelectorAll<HTMLElement>("[data-anchor]") ?? [];
    place.anchor = [...rows].find((row) => row.offsetTop + row.offsetHeight > scrollTop);
    place.anchorTop = place.anchor?.offsetTop ?? 0;
  }, [place, follower]);

  const settle = useCallback(() => {
    const view = viewport.current;
    if (!view) return;
    const end = view.scrollHeight - view.clientHeight;
    // A scroll that has not been reported yet is still the reader's.
    const scrolledUp = view.scrollTop < Math.min(place.top, end) - slack;
    if (place.following && !scrolledUp) view.scrollTop = end;
    else if (!place.following && place.anchor?.isConnected && place.anchor.offsetTop !== place.anchorTop) {
      view.scrollTop = place.top + place.anchor.offsetTop - place.anchorTop;
    }
    if (!scrolledUp) place.top = view.scrollTop;
    note();
  }, [place, note]);

  useEffect(() => {
    const resized = new ResizeObserver(settle);
    for (const element of [viewport.current, content.current]) if (element) resized.observe(element);
    return () => resized.disconnect();
  }, [settle]);

  // Turns can come at one end and go at the other with no change in height.
  const ends = usePane(
    ({ entries, later }) => `${entries[0]?.items[0]?.id ?? ""}${later ? JSON.stringify(later) : ""}`,
  );
  useLayoutEffect(() => {
    if (ends) settle();
  }, [ends, settle]);

  const follow = useCallback(() => {
    place.following = true;
    place.top = 0;
    if (follower.store.getState().later) follower.watch();
    settle();
  }, [place, settle, follower]);

  /** Stops following, as when the reader unfolds something that they mean to read. */
  const stay = useCallback(() => {
    place.following = false;
    note();
  }, [place, note]);

  return { viewport, content, away, note, follow, stay };
}
