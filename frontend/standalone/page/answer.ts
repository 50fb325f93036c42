// The browser tool's eyes and hands in a page. It runs in an isolated world, where the page's scripts can change
// neither these functions nor what they remember.

import { describe, isAsApproved } from "./describe";
import { type Control, line, rootOf } from "./dom";
import { fill } from "./fill";
import { known } from "./known";
import { aim, scroll } from "./pointer";
import type { Answer, Question, Verb } from "./protocol";
import { read } from "./read";

const gone = { problem: "the page has no element with that number now; read it again with browser_read" };
const stale = {
  problem: "the page or the element has changed since the call was approved; read it again with browser_read",
};
const unfocused = { problem: "the page moved the focus away from the field; read it again with browser_read" };

const hasFocus = (element: Control) => rootOf(element).activeElement === element;

function use(element: Control, verb: Verb, { approved, text }: Question): Answer {
  if (!isAsApproved(element, approved)) return stale;
  if (element.disabled) return { problem: "the element is disabled" };
  if (verb === "focused") return hasFocus(element) ? {} : unfocused;
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (verb === "aim") return aim(element);

  if (element.readOnly) return { problem: "the field is read-only" };
  element.focus();
  if (!isAsApproved(element, approved)) return stale;
  // In one step with the checks, so that no script can move the focus in between.
  return hasFocus(element) ? fill(element, text) : unfocused;
}

function perform(verb: Verb, question: Question): Answer {
  if (verb === "where") return {};
  if (verb === "read") return read(question);
  if (verb === "scroll") return scroll(question.screens);
  const element = known.elements.get(question.element)?.deref();
  if (!element?.isConnected) return gone;
  return verb === "describe" ? { element: describe(element) } : use(element, verb, question);
}

export function answer(verb: Verb, question: Question): Answer {
  known.token ??= question.token;
  return { address: location.href, title: line(document.title, 200), ...perform(verb, question) };
}
