// Code generated from frontend/standalone/page/answer.ts. DO NOT EDIT.
var parley = (function(exports) {
	Object.defineProperty(exports, Symbol.toStringTag, { value: "Module" });
	// standalone/page/dom.ts
	var is = (element, ...names) => names.some((name) => name === element.localName);
	var isText = (node) => node.nodeType === Node.TEXT_NODE;
	var isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
	var rootOf = (element) => element.getRootNode();
	var shownText = (element) => element.innerText;
	var actionable = `a[href], button, input, select, textarea, summary, [onclick], [contenteditable=""], [contenteditable=true],
  [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch],
  [role=combobox], [role=textbox]`;
	/** Makes a text one line of at most size characters. */
	function line(text, size) {
		const plain = (text ?? "").slice(0, size * 10).replace(/\s+/g, " ").trim();
		return plain.length > size ? `${plain.slice(0, size).toWellFormed()}…` : plain.toWellFormed();
	}
	// standalone/page/known.ts
	var key = Symbol.for("parley");
	var world = globalThis;
	world[key] ??= {
		numbers: /* @__PURE__ */ new WeakMap(),
		elements: /* @__PURE__ */ new Map(),
		passwords: /* @__PURE__ */ new WeakSet()
	};
	/** What is remembered for as long as the document lasts. */
	var known = world[key];
	// standalone/page/describe.ts
	var isButton = (element) => is(element, "input", "button") && /^(submit|button|reset|image)$/.test(element.type);
	var isToggle = (element) => is(element, "input") && /^(checkbox|radio)$/.test(element.type);
	var takesText = (element) => element.isContentEditable || is(element, "input", "textarea", "select") && !isButton(element) && !isToggle(element) && element.type !== "file";
	function isPassword(element) {
		if (!takesText(element)) return false;
		if ((getComputedStyle(element).webkitTextSecurity ?? "none") !== "none" || element.type === "password" || /password|one-time-code/i.test(element.autocomplete ?? "")) known.passwords.add(element);
		return known.passwords.has(element);
	}
	function kindOf(element) {
		if (isPassword(element)) return "password";
		if (is(element, "select")) return "select";
		if (takesText(element)) return "field";
		if (isToggle(element)) return element.type === "radio" ? "radio" : "checkbox";
		return is(element, "a") ? "link" : "button";
	}
	function nameOf(element) {
		const labelled = element.getAttribute("aria-labelledby")?.split(" ").map((id) => rootOf(element).getElementById(id)?.textContent);
		const label = [...element.labels?.[0]?.childNodes ?? []].filter((node) => !node.contains(element));
		return [
			takesText(element) ? "" : shownText(element),
			isButton(element) && is(element, "input") ? element.value || element.type : "",
			element.getAttribute("aria-label"),
			labelled?.join(" "),
			label.map((node) => node.textContent).join(""),
			...[
				"placeholder",
				"title",
				"alt",
				"name"
			].map((name) => element.getAttribute(name)),
			element.querySelector("img[alt]")?.alt
		].map((name) => line(name, 120)).find(Boolean) ?? "";
	}
	function leadsTo(element) {
		const address = element.form && (takesText(element) || /^(submit|image)$/.test(element.type ?? "")) ? element.getAttribute("formaction") ?? Element.prototype.getAttribute.call(element.form, "action") : element.closest("a[href]")?.getAttribute("href");
		try {
			return address ? line(new URL(address, element.baseURI).href, 2e3) : "";
		} catch {
			return "";
		}
	}
	var describe = (element) => ({
		document: known.token ?? "",
		address: location.href,
		kind: kindOf(element),
		name: nameOf(element),
		leadsTo: leadsTo(element)
	});
	function isAsApproved(element, approved) {
		return Object.entries(describe(element)).every(([name, value]) => approved[name] === value);
	}
	// standalone/page/fill.ts
	function announce(field) {
		for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
		return {};
	}
	function choose(list, label) {
		const option = [...list.options].find((one) => !one.disabled && line(one.label, 80) === label.trim());
		if (!option) return { problem: "the list has no such option; give one of those that browser_read shows" };
		option.selected = true;
		return announce(list);
	}
	function setValue(field, value) {
		const before = field.value;
		field.value = value;
		if (field.value === value) return announce(field);
		field.value = before;
		return { problem: `the field takes a value of type ${field.type} as HTML writes it, such as 2030-12-31 or 23:59` };
	}
	/** Replaces what the focused field holds. */
	function fill(field, text) {
		if (is(field, "select")) return choose(field, text);
		if (/^(date|time|month|week|color|range)/.test(field.type ?? "")) return setValue(field, text);
		if (is(field, "input", "textarea")) field.select();
		else field.ownerDocument.getSelection()?.selectAllChildren(field);
		return field.ownerDocument.execCommand(text ? "insertText" : "delete", false, text) || !text ? {} : { problem: "the field did not take the text" };
	}
	// standalone/page/pointer.ts
	/** Many applications scroll a pane, and not the document. */
	function scroll(screens) {
		const scrolls = (pane) => pane.scrollHeight > pane.clientHeight && /auto|scroll/.test(getComputedStyle(pane).overflowY);
		let pane = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
		while (pane && !scrolls(pane)) pane = pane.parentElement;
		(pane && pane !== document.body ? pane : window).scrollBy({
			top: screens * innerHeight * .9,
			behavior: "instant"
		});
		return {};
	}
	function takesClickOn(element, hit) {
		if (![...element.querySelectorAll("slot")].some((slot) => slot.assignedNodes().some((node) => node.contains(hit) || node.parentNode === hit)) && !element.contains(hit) && hit.closest("label")?.control !== element) return false;
		const inner = hit.closest(actionable);
		return !inner || inner === element || !element.contains(inner) || is(element, "label");
	}
	var frameOf = (element) => element.ownerDocument.defaultView?.frameElement;
	function pointOn(element) {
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
		return {
			x,
			y
		};
	}
	/** Finds where in the tab a click reaches the element and nothing else. */
	function aim(element) {
		if (!pointOn(element)) element.scrollIntoView({
			block: "center",
			behavior: "instant"
		});
		return pointOn(element) ?? { problem: "something else covers the element; take a screenshot to see what" };
	}
	// standalone/page/read.ts
	/** Writes an element for a model, under a number that stays its own. */
	function tag(element, question) {
		if (!known.numbers.has(element)) {
			known.numbers.set(element, ++question.numbered);
			known.elements.set(question.numbered, new WeakRef(element));
		}
		const kind = kindOf(element);
		const list = kind === "select" && is(element, "select") ? element : void 0;
		const parts = [
			known.numbers.get(element),
			kind,
			JSON.stringify(nameOf(element))
		];
		if (kind === "link") parts.push(line(leadsTo(element).replace(`${location.origin}/`, "/"), 200));
		if (kind === "password" && element.value) parts.push("filled");
		if (kind === "field" || list) {
			const value = list ? list.selectedOptions[0]?.label : element.value ?? shownText(element);
			if (value) parts.push(`holds ${JSON.stringify(line(String(value), 1e3))}`);
		}
		if (list) parts.push(`of ${JSON.stringify([...list.options].slice(0, 100).map((option) => line(option.label, 80)))}`);
		if (element.checked || element.ariaChecked === "true") parts.push("checked");
		if (element.disabled) parts.push("disabled");
		return ` [${parts.join(" ")}] `;
	}
	function childrenOf(element) {
		if (is(element, "iframe", "frame")) return element.contentDocument?.body ? [element.contentDocument.body] : [];
		if (is(element, "details") && !element.open) return element.querySelectorAll(":scope > summary");
		const slotted = is(element, "slot") ? element.assignedNodes() : [];
		return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
	}
	function spaced(text, style) {
		if (!style.whiteSpace.startsWith("pre")) return text.replace(/\s+/g, " ");
		return text.replace(/^ +/gm, (indent) => "\xA0".repeat(indent.length));
	}
	var tidied = (row) => row.replace(/ +/g, " ").replace(/^ | $/g, "").replaceAll("\xA0", " ");
	function edgeOf(element, style) {
		if (style.display === "table-cell") return " ";
		return /^(inline|contents)/.test(style.display) && !is(element, "br") ? "" : "\n";
	}
	var tagTellsAll = (element) => takesText(element) || element.textContent.length <= 120 && !element.shadowRoot && !element.querySelector("a[href], button, input, select, textarea, summary, [onclick], [contenteditable=\"\"], [contenteditable=true],\n  [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch],\n  [role=combobox], [role=textbox]");
	/** Returns the text that shows, with a tag for each element that can be used. */
	function read(question) {
		const pieces = [];
		let size = 0;
		const add = (piece) => {
			pieces.push(piece);
			size += piece.length;
		};
		function walk(node, around) {
			if (isText(node) && around?.visibility === "visible") return add(spaced(node.data.slice(0, question.limit + 1), around));
			if (!isElement(node) || /^(script|style|noscript)$/.test(node.localName)) return;
			const style = getComputedStyle(node);
			if (style.display === "none") return;
			const edge = edgeOf(node, style);
			add(edge);
			if (/^h[1-6]$/.test(node.localName)) add(`${"#".repeat(Number(node.localName[1]))} `);
			const pointed = style.cursor === "pointer" && around?.cursor !== "pointer" && style.display !== "contents";
			const tagged = style.visibility === "visible" && (pointed || node.matches("a[href], button, input, select, textarea, summary, [onclick], [contenteditable=\"\"], [contenteditable=true],\n  [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch],\n  [role=combobox], [role=textbox]"));
			if (tagged) add(tag(node, question));
			else if (is(node, "img") && node.alt) add(` (picture: ${line(node.alt, 200)}) `);
			for (const child of tagged && tagTellsAll(node) ? [] : childrenOf(node)) {
				if (size > question.limit) break;
				walk(child, style);
			}
			add(style.display === "table-cell" ? " |" : edge);
		}
		walk(document.body ?? document.documentElement ?? document);
		return {
			text: pieces.join("").slice(0, question.limit).split("\n").map(tidied).filter(Boolean).join("\n").toWellFormed(),
			more: size > question.limit,
			numbered: question.numbered
		};
	}
	// standalone/page/answer.ts
	var gone = { problem: "the page has no element with that number now; read it again with browser_read" };
	var stale = { problem: "the page or the element has changed since the call was approved; read it again with browser_read" };
	var unfocused = { problem: "the page moved the focus away from the field; read it again with browser_read" };
	var hasFocus = (element) => rootOf(element).activeElement === element;
	function use(element, verb, { approved, text }) {
		if (!isAsApproved(element, approved)) return stale;
		if (element.disabled) return { problem: "the element is disabled" };
		if (verb === "focused") return hasFocus(element) ? {} : unfocused;
		element.scrollIntoView({
			block: "nearest",
			inline: "nearest",
			behavior: "instant"
		});
		if (verb === "aim") return aim(element);
		if (element.readOnly) return { problem: "the field is read-only" };
		element.focus();
		if (!isAsApproved(element, approved)) return stale;
		return hasFocus(element) ? fill(element, text) : unfocused;
	}
	function perform(verb, question) {
		if (verb === "where") return {};
		if (verb === "read") return read(question);
		if (verb === "scroll") return scroll(question.screens);
		const element = known.elements.get(question.element)?.deref();
		if (!element?.isConnected) return gone;
		return verb === "describe" ? { element: describe(element) } : use(element, verb, question);
	}
	function answer(verb, question) {
		known.token ??= question.token;
		return {
			address: location.href,
			title: line(document.title, 200),
			...perform(verb, question)
		};
	}
	exports.answer = answer;
	return exports;
})({});
