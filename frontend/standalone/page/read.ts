import { kindOf, leadsTo, nameOf, takesText } from "./describe";
import { actionable, type Control, is, isElement, isText, line, shownText } from "./dom";
import { known } from "./known";
import type { Answer, Question } from "./protocol";

/** Writes an element for a model, under a number that stays its own. */
function tag(element: Control, question: Question) {
  if (!known.numbers.has(element)) {
    known.numbers.set(element, ++question.numbered);
    known.elements.set(question.numbered, new WeakRef(element));
  }
  const kind = kindOf(element);
  const list = kind === "select" && is(element, "select") ? element : undefined;
  const parts = [known.numbers.get(element), kind, JSON.stringify(nameOf(element))];
  if (kind === "link") parts.push(line(leadsTo(element).replace(`${location.origin}/`, "/"), 200));
  if (kind === "password" && element.value) parts.push("filled");
  if (kind === "field" || list) {
    const value = list ? list.selectedOptions[0]?.label : (element.value ?? shownText(element));
    if (value) parts.push(`holds ${JSON.stringify(line(String(value), 1000))}`);
  }
  if (list) parts.push(`of ${JSON.stringify([...list.options].slice(0, 100).map((option) => line(option.label, 80)))}`);
  if (element.checked || element.ariaChecked === "true") parts.push("checked");
  if (element.disabled) parts.push("disabled");
  return ` [${parts.join(" ")}] `;
}

function childrenOf(element: Element): Iterable<Node> {
  if (is(element, "iframe", "frame")) return element.contentDocument?.body ? [element.contentDocument.body] : [];
  if (is(element, "details") && !element.open) return element.querySelectorAll(":scope > summary");
  const slotted = is(element, "slot") ? element.assignedNodes() : [];
  return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
}

// An indent that counts is held in no-break spaces until the others have been merged.
function spaced(text: string, style: CSSStyleDeclaration) {
  if (!style.whiteSpace.startsWith("pre")) return text.replace(/\s+/g, " ");
  return text.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length));
}

const tidied = (row: string) => row.replace(/ +/g, " ").replace(/^ | $/g, "").replaceAll("\u00a0", " ");

function edgeOf(element: Element, style: CSSStyleDeclaration) {
  if (style.display === "table-cell") return " ";
  return /^(inline|contents)/.test(style.display) && !is(element, "br") ? "" : "\n";
}

const tagTellsAll = (element: Control) =>
  takesText(element) ||
  (element.textContent.length <= 120 && !element.shadowRoot && !element.querySelector(actionable));

/** Returns the text that shows, with a tag for each element that can be used. */
export function read(question: Question): Answer {
  const pieces: string[] = [];
  let size = 0;
  const add = (piece: string) => {
    pieces.push(piece);
    size += piece.length;
  };
  function walk(node: Node, around?: CSSStyleDeclaration) {
    if (isText(node) && around?.visibility === "visible")
      return add(spaced(node.data.slice(0, question.limit + 1), around));
    if (!isElement(node) || /^(script|style|noscript)$/.test(node.localName)) return;
    const style = getComputedStyle(node);
    if (style.display === "none") return;
    const edge = edgeOf(node, style);
    add(edge);
    if (/^h[1-6]$/.test(node.localName)) add(`${"#".repeat(Number(node.localName[1]))} `);
    const pointed = style.cursor === "pointer" && around?.cursor !== "pointer" && style.display !== "contents";
    const tagged = style.visibility === "visible" && (pointed || node.matches(actionable));
    if (tagged) add(tag(node, question));
    else if (is(node, "img") && node.alt) add(` (picture: ${line(node.alt, 200)}) `);
    for (const child of tagged && tagTellsAll(node) ? [] : childrenOf(node)) {
      if (size > question.limit) break;
      walk(child, style);
    }
    add(style.display === "table-cell" ? " |" : edge);
  }
  walk(document.body ?? document.documentElement ?? document);
  const text = pieces.join("").slice(0, question.limit).split("\n").map(tidied).filter(Boolean).join("\n");
  return { text: text.toWellFormed(), more: size > question.limit, numbered: question.numbered };
}
