type FormProperty = "type" | "value" | "checked" | "disabled" | "readOnly" | "autocomplete" | "labels" | "form";

/** Any element, with the properties that some kinds have. */
export type Control = HTMLElement & Partial<Pick<HTMLInputElement, FormProperty>>;

type Tags = HTMLElementTagNameMap & { frame: HTMLIFrameElement };

// These go by names and numbers, since instanceof fails for a node of another frame.
export const is = <Name extends keyof Tags>(element: Element, ...names: Name[]): element is Tags[Name] =>
  names.some((name) => name === element.localName);
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
export const isElement = (node: Node): node is Control => node.nodeType === Node.ELEMENT_NODE;

export const rootOf = (element: Element) => element.getRootNode() as Document | ShadowRoot;

// biome-ignore lint/performance/useDomNodeTextContent: only what shows is wanted
export const shownText = (element: Control) => element.innerText;

export const actionable = `a[href], button, input, select, textarea, summary, [onclick], [contenteditable=""], [contenteditable=true],
  [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch],
  [role=combobox], [role=textbox]`;

/** Makes a text one line of at most size characters. */
export function line(text: string | null | undefined, size: number) {
  const plain = (text ?? "")
    .slice(0, size * 10)
    .replace(/\s+/g, " ")
    .trim();
  return plain.length > size ? `${plain.slice(0, size).toWellFormed()}…` : plain.toWellFormed();
}
