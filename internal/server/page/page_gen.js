// Code generated from frontend/standalone/signIn.ts. DO NOT EDIT.
(function() {
	// standalone/signIn.ts
	var chosen = {};
	try {
		chosen = JSON.parse(localStorage.getItem("parley-preferences") ?? "null") ?? {};
	} catch {}
	var dark = chosen.theme === "dark" || chosen.theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches;
	document.documentElement.dataset.theme = dark ? "dark" : "light";
	var language = ["en", "zh-TW"].find((known) => known === chosen.language) ?? "system";
	var told = () => document.cookie.match(/(?:^|; )parley-language=([\w-]+)/)?.[1] ?? "system";
	var changed = told() !== language;
	if (changed) document.cookie = `parley-language=${language}; Path=/; Max-Age=31536000; SameSite=Lax`;
	addEventListener("DOMContentLoaded", () => {
		const opening = document.getElementById("opening");
		if (opening instanceof HTMLFormElement) {
			opening.elements.namedItem("token").value = location.hash.slice(1);
			history.replaceState(null, "", location.pathname);
			opening.submit();
		} else if (changed && told() === language && location.pathname === "/sign-in") location.reload();
	});
	var sentAt = -1e400;
	addEventListener("submit", (event) => {
		if (event.timeStamp - sentAt < 5e3) event.preventDefault();
		else sentAt = event.timeStamp;
	});
	addEventListener("hashchange", () => location.replace(`/sign-in/link?again=${Date.now()}${location.hash}`));
})();
