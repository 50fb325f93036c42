import "./styles.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { nativeWindow } from "./api/api";
import { connect, followNetwork } from "./api/connection";
import { App } from "./app/App";
import { followAddress } from "./app/address";
import { applyAppearance } from "./app/appearance";
import { followAttention } from "./app/attention";
import { followNotifications } from "./app/notifications";
import { startShell } from "./app/shell";
import { listenForShortcuts } from "./app/shortcuts";
import { fitViewport } from "./app/viewport";
import { acceptFiles } from "./attachments/intake";
import { rescueUnsent } from "./composer/rescue";
import { type } from "./composer/state";
import { followRestores } from "./settings/restoring";

function start(): void {
  applyAppearance();
  if (!nativeWindow) {
    // First, so that it comes before the loading of any draft.
    rescueUnsent();
    followAddress();
    followNetwork();
    followNotifications();
    fitViewport();
  }
  const typed = document.querySelector<HTMLTextAreaElement>("[data-outline] textarea")?.value;
  if (typed) type(typed);
  const root = createRoot(document.getElementById("root") as HTMLElement);
  // At once, so that no key falls between the outline and the composer.
  flushSync(() => root.render(<App />));
  // For the launch benchmark.
  requestAnimationFrame(() => setTimeout(() => performance.mark("drawn")));
  startShell();
  acceptFiles();
  listenForShortcuts();
  followAttention();
  followRestores();
  connect();
}

// In the window this script is async, and may come before the page's end.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
