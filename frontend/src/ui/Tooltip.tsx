import { useEffect, useLayoutEffect, useRef, useState } from "react";

const delay = 350;
const gap = 6;

/** The one tooltip, for whichever element with data-tip is pointed at or has keyboard focus. Rows then cost nothing to mount. */
export function Tooltip() {
  const [tip, setTip] = useState<{ target: HTMLElement; text: string }>();
  const bubble = useRef<HTMLDivElement>(null);

  useEffect(() => {
    let target: HTMLElement | null = null;
    let timer: number | undefined;
    const show = () => setTip(target?.isConnected ? { target, text: target.dataset.tip ?? "" } : undefined);
    const renamed = new MutationObserver(show);

    function point(next: HTMLElement | null) {
      if (next === target) return;
      target = next;
      clearTimeout(timer);
      renamed.disconnect();
      setTip(undefined);
      if (!next) return;
      timer = setTimeout(show, delay);
      renamed.observe(next, { attributeFilter: ["data-tip"] });
    }

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    const tipped = (event: Event, selector: string) => (event.target as Element).closest<HTMLElement>(selector);
    addEventListener("pointerover", (event) => point(tipped(event, "[data-tip]:not([aria-expanded=true])")), options);
    addEventListener("focusin", (event) => point(tipped(event, "[data-tip]:is(:focus-visible, :hover)")), options);
    for (const type of ["keydown", "wheel", "blur"])
      addEventListener(type, () => point(null), { ...options, capture: type !== "blur" });
    // A click may take its button away, which no event reports.
    addEventListener("click", () => setTimeout(() => target?.dataset.tipStays === undefined && point(null)), options);
    return () => listening.abort();
  }, []);

  useLayoutEffect(() => {
    const element = bubble.current;
    if (!tip || !element) return;
    const box = tip.target.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const left = Math.max(gap, Math.min(box.left + (box.width - width) / 2, innerWidth - width - gap));
    const top = box.top > height + 2 * gap ? box.top - height - gap : box.bottom + gap;
    element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }, [tip]);

  if (!tip?.text) return null;
  return (
    <div
      ref={bubble}
      aria-hidden
      data-tooltip
      className="pointer-events-none fixed top-0 left-0 z-[60] max-w-72 rounded-md bg-ink px-2 py-1 text-page text-xs"
    >
      {tip.text}
    </div>
  );
}
