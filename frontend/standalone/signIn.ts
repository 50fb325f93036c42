// Runs in the pages that the server writes itself, such as the one for signing in.

// The theme and the language are those that this browser chose in the view.
let chosen: { theme?: string; language?: string } = {};
try {
  chosen = JSON.parse(localStorage.getItem("parley-preferences") ?? "null") ?? {};
} catch {}
const dark =
  chosen.theme === "dark" || (chosen.theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
document.documentElement.dataset.theme = dark ? "dark" : "light";

const language = ["en", "zh-TW"].find((known) => known === chosen.language) ?? "system";
const told = () => document.cookie.match(/(?:^|; )parley-language=([\w-]+)/)?.[1] ?? "system";
const changed = told() !== language;
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
if (changed) document.cookie = `parley-language=${language}; Path=/; Max-Age=31536000; SameSite=Lax`;

addEventListener("DOMContentLoaded", () => {
  const opening = document.getElementById("opening");
  if (opening instanceof HTMLFormElement) {
    // The token leaves the address bar and the history, and travels in the form's body.
    (opening.elements.namedItem("token") as HTMLInputElement).value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    opening.submit();
  } else if (changed && told() === language && location.pathname === "/sign-in") {
    location.reload();
  }
});

// A second press would find the link used, or sign in twice.
let sentAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 5000) event.preventDefault();
  else sentAt = event.timeStamp;
});

// A link that is opened in a tab at the same path only changes the fragment.
addEventListener("hashchange", () => location.replace(`/sign-in/link?again=${Date.now()}${location.hash}`));
