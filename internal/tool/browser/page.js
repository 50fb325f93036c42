// Runs in an isolated world, where the page's scripts can change neither these functions nor what they remember.
(verb, request) => {
  globalThis.known ??= { token: request.token, numbers: new WeakMap(), elements: new Map(), passwords: new WeakSet() };
  const known = globalThis.known;
  const actionable = `a[href], button, input, select, textarea, summary, [onclick], [contenteditable=""], [contenteditable=true],
    [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch],
    [role=combobox], [role=textbox]`;
  const line = (text, size) => {
    const plain = (text ?? "").slice(0, size * 10).replace(/\s+/g, " ").trim();
    return plain.length > size ? `${plain.slice(0, size).toWellFormed()}…` : plain.toWellFormed();
  };
  const is = (element, names) => names.split(" ").includes(element.localName);
  const isButton = (element) => is(element, "input button") && /^(submit|button|reset|image)$/.test(element.type);
  const isToggle = (element) => is(element, "input") && /^(checkbox|radio)$/.test(element.type);
  const takesText = (element) =>
    element.isContentEditable || (is(element, "input textarea select") && !isButton(element) && !isToggle(element) && element.type !== "file");

  // A field stays one after the page has revealed what it holds.
  function isPassword(element) {
    if (!takesText(element)) return false;
    const masked = !["none", undefined].includes(getComputedStyle(element).webkitTextSecurity);
    if (masked || element.type === "password" || /password|one-time-code/i.test(element.autocomplete ?? "")) known.passwords.add(element);
    return known.passwords.has(element);
  }

  function kindOf(element) {
    if (isPassword(element)) return "password";
    if (is(element, "select")) return "select";
    if (takesText(element)) return "field";
    if (isToggle(element)) return element.type;
    return is(element, "a") ? "link" : "button";
  }

  function nameOf(element) {
    const labelled = element.getAttribute("aria-labelledby")?.split(" ").map((id) => element.getRootNode().getElementById(id)?.textContent);
    const names = [
      takesText(element) ? "" : element.innerText,
      isButton(element) && is(element, "input") ? element.value || element.type : "",
      element.getAttribute("aria-label"),
      labelled?.join(" "),
      [...(element.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(element)).map((node) => node.textContent).join(""),
      ...["placeholder", "title", "alt", "name"].map((name) => element.getAttribute(name)),
      element.querySelector("img[alt]")?.alt,
    ];
    return names.map((name) => line(name, 120)).find(Boolean) ?? "";
  }

  function leadsTo(element) {
    const submits = element.form && (takesText(element) || /^(submit|image)$/.test(element.type));
    const address = submits
      ? (element.getAttribute("formaction") ?? Element.prototype.getAttribute.call(element.form, "action"))
      : element.closest("a[href]")?.getAttribute("href");
    try {
      return address ? line(new URL(address, element.baseURI).href, 2000) : "";
    } catch {
      return "";
    }
  }

  function tag(element) {
    if (!known.numbers.has(element)) {
      known.numbers.set(element, ++request.numbered);
      known.elements.set(request.numbered, new WeakRef(element));
    }
    const kind = kindOf(element);
    const parts = [known.numbers.get(element), kind, JSON.stringify(nameOf(element))];
    if (kind === "link") parts.push(line(leadsTo(element).replace(`${location.origin}/`, "/"), 200));
    if (kind === "password" && element.value) parts.push("filled");
    if (kind === "field" || kind === "select") {
      const value = kind === "select" ? element.selectedOptions[0]?.label : (element.value ?? element.innerText);
      if (value) parts.push(`holds ${JSON.stringify(line(String(value), 1000))}`);
    }
    if (kind === "select") parts.push(`of ${JSON.stringify([...element.options].slice(0, 100).map((option) => line(option.label, 80)))}`);
    if (element.checked || element.ariaChecked === "true") parts.push("checked");
    if (element.disabled) parts.push("disabled");
    return ` [${parts.join(" ")}] `;
  }

  function childrenOf(element) {
    if (is(element, "iframe frame")) return element.contentDocument?.body ? [element.contentDocument.body] : [];
    if (is(element, "details") && !element.open) return element.querySelectorAll(":scope > summary");
    const slotted = is(element, "slot") ? element.assignedNodes() : [];
    return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
  }

  function read() {
    const pieces = [];
    let size = 0;
    const add = (piece) => {
      pieces.push(piece);
      size += piece.length;
    };
    function walk(node, around) {
      if (node.nodeType === Node.TEXT_NODE && around.visibility === "visible") {
        const text = node.data.slice(0, request.limit + 1);
        return add(around.whiteSpace.startsWith("pre") ? text.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length)) : text.replace(/\s+/g, " "));
      }
      if (node.nodeType !== Node.ELEMENT_NODE || is(node, "script style noscript")) return;
      const style = getComputedStyle(node);
      if (style.display === "none") return;
      const edge = style.display === "table-cell" ? " " : /^(inline|contents)/.test(style.display) && !is(node, "br") ? "" : "\n";
      add(edge);
      if (/^h[1-6]$/.test(node.localName)) add(`${"#".repeat(node.localName[1])} `);
      const pointed = style.cursor === "pointer" && around.cursor !== "pointer" && style.display !== "contents";
      const tagged = style.visibility === "visible" && (pointed || node.matches(actionable));
      if (tagged) add(tag(node));
      else if (is(node, "img") && node.alt) add(` (picture: ${line(node.alt, 200)}) `);
      const told = tagged && (takesText(node) || (node.textContent.length <= 120 && !node.shadowRoot && !node.querySelector(actionable)));
      for (const child of told ? [] : childrenOf(node)) {
        if (size > request.limit) break;
        walk(child, style);
      }
      add(style.display === "table-cell" ? " |" : edge);
    }
    walk(document.body ?? document.documentElement ?? document, {});
    const lines = pieces.join("").slice(0, request.limit).split("\n");
    const text = lines.map((one) => one.replace(/ +/g, " ").replace(/^ | $/g, "").replaceAll("\u00a0", " ")).filter(Boolean).join("\n");
    return { text: text.toWellFormed(), more: size > request.limit, numbered: request.numbered };
  }

  const page = { address: location.href, title: line(document.title, 200) };
  if (verb === "where") return page;
  if (verb === "read") return { ...page, ...read() };
  if (verb === "scroll") {
    // Many applications scroll a pane, and not the document.
    let pane = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
    while (pane && !(pane.scrollHeight > pane.clientHeight && /auto|scroll/.test(getComputedStyle(pane).overflowY))) pane = pane.parentElement;
    (pane && pane !== document.body ? pane : window).scrollBy({ top: request.screens * innerHeight * 0.9, behavior: "instant" });
    return page;
  }

  const element = known.elements.get(request.element)?.deref();
  if (!element?.isConnected) return { problem: "the page has no element with that number now; read it again with browser_read" };
  const describe = () => ({
    document: known.token,
    address: location.href,
    kind: kindOf(element),
    name: nameOf(element),
    leadsTo: leadsTo(element),
  });
  if (verb === "describe") return { ...page, element: describe() };

  const changed = () => Object.entries(describe()).some(([name, value]) => request.approved[name] !== value);
  const stale = { problem: "the page or the element has changed since the call was approved; read it again with browser_read" };
  if (changed()) return stale;
  if (element.disabled) return { problem: "the element is disabled" };
  const focused = () => element.getRootNode().activeElement === element;
  const unfocused = { problem: "the page moved the focus away from the field; read it again with browser_read" };
  if (verb === "focused") return focused() ? page : unfocused;

  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (verb === "aim") {
    const point = () => {
      const box = [...element.getClientRects()].find((one) => one.width && one.height);
      if (!box) return;
      let [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      const hit = element.getRootNode().elementFromPoint(x, y);
      const slotted = [...element.querySelectorAll("slot")].some((slot) => slot.assignedNodes().some((node) => node.contains(hit) || node.parentNode === hit));
      if (!slotted && !element.contains(hit) && hit?.closest("label")?.control !== element) return;
      // A button inside it is another element than the one that was approved.
      const inner = hit.closest(actionable);
      if (inner && inner !== element && element.contains(inner) && !is(element, "label")) return;
      for (let frame = element.ownerDocument.defaultView.frameElement; frame; frame = frame.ownerDocument.defaultView.frameElement) {
        const [edge, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
        x += edge.left + frame.clientLeft + Number.parseFloat(style.paddingLeft);
        y += edge.top + frame.clientTop + Number.parseFloat(style.paddingTop);
        if (frame.getRootNode().elementFromPoint(x, y) !== frame) return;
      }
      return { ...page, x, y };
    };
    if (!point()) element.scrollIntoView({ block: "center", behavior: "instant" });
    return point() ?? { problem: "something else covers the element; take a screenshot to see what" };
  }

  if (element.readOnly) return { problem: "the field is read-only" };
  element.focus();
  if (changed()) return stale;
  if (!focused()) return unfocused;
  if (is(element, "select") || /^(date|time|month|week|color|range)/.test(element.type ?? "")) {
    const before = element.value;
    if (is(element, "select")) {
      const option = [...element.options].find((one) => !one.disabled && line(one.label, 80) === request.text.trim());
      if (!option) return { problem: "the list has no such option; give one of those that browser_read shows" };
      option.selected = true;
    } else {
      element.value = request.text;
      if (element.value !== request.text) {
        element.value = before;
        return { problem: `the field takes a value of type ${element.type} as HTML writes it, such as 2030-12-31 or 23:59` };
      }
    }
    for (const name of ["input", "change"]) element.dispatchEvent(new Event(name, { bubbles: true }));
    return page;
  }
  // In one step with the checks, so that no script can move the focus in between.
  if (is(element, "input textarea")) element.select();
  else element.ownerDocument.getSelection().selectAllChildren(element);
  const entered = element.ownerDocument.execCommand(request.text ? "insertText" : "delete", false, request.text);
  return entered || !request.text ? page : { problem: "the field did not take the text" };
}
