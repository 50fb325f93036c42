import { type Control, is, line, rootOf, shownText } from "./dom";
import { known } from "./known";
import type { Description } from "./protocol";

const isButton = (element: Control) =>
  is(element, "input", "button") && /^(submit|button|reset|image)$/.test(element.type);
const isToggle = (element: Control) => is(element, "input") && /^(checkbox|radio)$/.test(element.type);

export const takesText = (element: Control) =>
  element.isContentEditable ||
  (is(element, "input", "textarea", "select") && !isButton(element) && !isToggle(element) && element.type !== "file");

// A field stays one after the page has revealed what it holds.
function isPassword(element: Control) {
  if (!takesText(element)) return false;
  const style: CSSStyleDeclaration & { webkitTextSecurity?: string } = getComputedStyle(element);
  const masked = (style.webkitTextSecurity ?? "none") !== "none";
  if (masked || element.type === "password" || /password|one-time-code/i.test(element.autocomplete ?? "")) {
    known.passwords.add(element);
  }
  return known.passwords.has(element);
}

export function kindOf(element: Control) {
  if (isPassword(element)) return "password";
  if (is(element, "select")) return "select";
  if (takesText(element)) return "field";
  if (isToggle(element)) return element.type === "radio" ? "radio" : "checkbox";
  return is(element, "a") ? "link" : "button";
}

export function nameOf(element: Control) {
  const labelled = element
    .getAttribute("aria-labelledby")
    ?.split(" ")
    .map((id) => rootOf(element).getElementById(id)?.textContent);
  const label = [...(element.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(element));
  const names = [
    takesText(element) ? "" : shownText(element),
    isButton(element) && is(element, "input") ? element.value || element.type : "",
    element.getAttribute("aria-label"),
    labelled?.join(" "),
    label.map((node) => node.textContent).join(""),
    ...["placeholder", "title", "alt", "name"].map((name) => element.getAttribute(name)),
    element.querySelector<HTMLImageElement>("img[alt]")?.alt,
  ];
  return names.map((name) => line(name, 120)).find(Boolean) ?? "";
}

export function leadsTo(element: Control) {
  const submits = element.form && (takesText(element) || /^(submit|image)$/.test(element.type ?? ""));
  // A form's fields hide its methods of the same name.
  const address = submits
    ? (element.getAttribute("formaction") ?? Element.prototype.getAttribute.call(element.form, "action"))
    : element.closest("a[href]")?.getAttribute("href");
  try {
    return address ? line(new URL(address, element.baseURI).href, 2000) : "";
  } catch {
    return "";
  }
}

export const describe = (element: Control): Description => ({
  document: known.token ?? "",
  address: location.href,
  kind: kindOf(element),
  name: nameOf(element),
  leadsTo: leadsTo(element),
});

export function isAsApproved(element: Control, approved: Description) {
  return Object.entries(describe(element)).every(([name, value]) => approved[name as keyof Description] === value);
}
