import { actionable, type Control, is, rootOf } from "./dom";
import type { Answer } from "./protocol";

/** Many applications scroll a pane, and not the document. */
export function scroll(screens: number): Answer {
  const scrolls = (pane: Element) =>
    pane.scrollHeight > pane.clientHeight && /auto|scroll/.test(getComputedStyle(pane).overflowY);
  let pane = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  while (pane && !scrolls(pane)) pane = pane.parentElement;
  (pane && pane !== document.body ? pane : window).scrollBy({ top: screens * innerHeight * 0.9, behavior: "instant" });
  return {};
}

function takesClickOn(element: Control, hit: Element) {
  const slotted = [...element.querySelectorAll("slot")].some((slot) =>
    slot.assignedNodes().some((node) => node.contains(hit) || node.parentNode === hit),
  );
  if (!slotted && !element.contains(hit) && hit.closest("label")?.control !== element) return false;
  // A button inside it is another element than the one that was approved.
  const inner = hit.closest(actionable);
  return !inner || inner === element || !element.contains(inner) || is(element, "label");
}

const frameOf = (element: Element) => element.ownerDocument.defaultView?.frameElement;

function pointOn(element: Control) {
  const box = [...element.getClientRects()].find((one) => one.width && one.height);
  if (!box) return;
  let [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const hit = rootOf(element).elementFromPoint(x, y);
  if (!hit || !takesClickOn(element, hit)) return;
  for (let frame = frameOf(element); frame; frame = frameOf(frame)) {
    const [edge, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
    x += edge.left + frame.clientLeft + Number.parseFloat(style.paddingLeft);
    y += edge.top + frame.clientTop + Number.parseFloat(style.paddingTop);
    if (rootOf(frame).elementFromPoint(x, y) !== frame) return;
  }
  return { x, y };
}

/** Finds where in the tab a click reaches the element and nothing else. */
export function aim(element: Control): Answer {
  if (!pointOn(element)) element.scrollIntoView({ block: "center", behavior: "instant" });
  return pointOn(element) ?? { problem: "something else covers the element; take a screenshot to see what" };
}
