import { type RefObject, use, useEffect, useRef } from "react";
import { api } from "../api/api";
import type { Span } from "../api/api.gen";
import { Pane, usePane } from "../timeline/open";
import { type Target, useSought } from "./sought";

/** Text that is streaming, or being coloured as code, is marked again this often, in milliseconds. */
const redrawPause = 120;
const blocks = "p,li,td,th,h1,h2,h3,h4,h5,h6,div";
const notText = "button,svg,[aria-hidden=true],.katex";

/** An item's text as it is drawn, and the place in it at which each node starts. */
function drawn(element: Element) {
  const nodes: { node: Node; start: number }[] = [];
  let text = "";
  let block: Element | null | undefined;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(notText)) continue;
    const own = node.parentElement?.closest(blocks);
    if (own !== block) text += "\n";
    block = own;
    nodes.push({ node, start: text.length });
    text += node.nodeValue;
  }
  return { element, nodes, text };
}

function rangesOf({ nodes }: ReturnType<typeof drawn>, spans: Span[]): Range[] {
  let at = 0;
  function point(offset: number, end: boolean): [Node, number] {
    while ((nodes[at + 1]?.start ?? Infinity) < offset + (end ? 0 : 1)) at++;
    const { node, start } = nodes[at] as (typeof nodes)[number];
    return [node, Math.min(offset - start, node.nodeValue?.length ?? 0)];
  }
  return spans.map(({ start, end }) => {
    const range = new Range();
    range.setStart(...point(start, false));
    range.setEnd(...point(end, true));
    return range;
  });
}

function paint(name: string, ranges: Range[]): void {
  const highlight = CSS.highlights.get(name) ?? new Highlight();
  highlight.clear();
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set(name, highlight);
}

function scrollTo(view: HTMLElement, place: Range | Element): void {
  if (place instanceof Range) {
    const wide = place.startContainer.parentElement?.closest(".md-scroll");
    const beyond = wide ? place.getBoundingClientRect().left - wide.getBoundingClientRect().left : 0;
    if (wide && (beyond < 0 || beyond > wide.clientWidth * 0.9)) wide.scrollLeft += beyond - wide.clientWidth / 2;
  }
  const top = place.getBoundingClientRect().top - view.getBoundingClientRect().top;
  if (top < 0 || top > view.clientHeight - 56) view.scrollTop += top - view.clientHeight / 3;
}

/** Loads the current match, goes to it, and colours every match without touching what React has drawn. */
export function useMarks(viewport: RefObject<HTMLElement | null>, stay: () => void): void {
  const follower = use(Pane);
  const loaded = usePane(({ conversation }) => Boolean(conversation));
  const sought = useSought((sought) => (sought.conversation === follower.id ? sought : undefined));
  const reached = useRef<Target>(undefined);

  useEffect(() => {
    const view = viewport.current;
    const { text, finding, target } = sought ?? {};
    if (!view || !loaded || !text?.trim()) return;
    let latest = 0;
    let timer: number | undefined;

    async function mark(view: HTMLElement, text: string) {
      timer = undefined;
      const mine = ++latest;
      const items = [...view.querySelectorAll("[data-item]")].map(drawn);
      const texts = items.map((item) => item.text);
      // Without the colours the message is still shown.
      const spans = await api.Search.Marks({ text, inside: finding, texts }).catch(() => []);
      if (mine !== latest) return;
      const ranges = items.map((item, i) => rangesOf(item, spans[i] ?? []));
      const at = items.findIndex(({ element }) => element.getAttribute("data-item") === target?.item);
      const own = ranges[at] ?? [];
      const current = own[Math.min(target?.nth ?? 0, own.length - 1)];
      const strong = new Set(finding ? current && [current] : own);
      paint(
        "match",
        ranges.flat().filter((range) => !strong.has(range)),
      );
      paint("current-match", [...strong]);
      const place = current ?? items[at]?.element;
      if (!place || reached.current === target) return;
      reached.current = target;
      scrollTo(view, place);
      stay();
    }

    const changes = new MutationObserver(() => {
      timer ??= setTimeout(mark, reached.current === target ? redrawPause : 0, view, text);
    });
    changes.observe(view, { childList: true, characterData: true, subtree: true });
    if (target && reached.current !== target) {
      stay();
      follower.reach(target.item, target.place);
    }
    mark(view, text);
    return () => {
      latest++;
      clearTimeout(timer);
      changes.disconnect();
    };
  }, [sought, loaded, follower, viewport, stay]);

  const coloured = Boolean(sought?.text?.trim());
  useEffect(
    () => () => {
      if (coloured) for (const name of ["match", "current-match"]) paint(name, []);
    },
    [coloured],
  );
}
