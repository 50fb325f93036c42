import { type Control, is, line } from "./dom";
import type { Answer } from "./protocol";

function announce(field: Control): Answer {
  for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
  return {};
}

function choose(list: HTMLSelectElement, label: string): Answer {
  const option = [...list.options].find((one) => !one.disabled && line(one.label, 80) === label.trim());
  if (!option) return { problem: "the list has no such option; give one of those that browser_read shows" };
  option.selected = true;
  return announce(list);
}

function setValue(field: Control, value: string): Answer {
  const before = field.value;
  field.value = value;
  if (field.value === value) return announce(field);
  field.value = before;
  return { problem: `the field takes a value of type ${field.type} as HTML writes it, such as 2030-12-31 or 23:59` };
}

/** Replaces what the focused field holds. */
export function fill(field: Control, text: string): Answer {
  if (is(field, "select")) return choose(field, text);
  if (/^(date|time|month|week|color|range)/.test(field.type ?? "")) return setValue(field, text);
  if (is(field, "input", "textarea")) field.select();
  else field.ownerDocument.getSelection()?.selectAllChildren(field);
  const entered = field.ownerDocument.execCommand(text ? "insertText" : "delete", false, text);
  return entered || !text ? {} : { problem: "the field did not take the text" };
}
