import { t } from "i18next";
import { create } from "zustand";
import { isWebKitGtk, nativeWindow } from "../api/api";
import { keyName } from "../ui/keyboard";
import { report } from "../ui/toasts";

export const useOnline = create(() => navigator.onLine);

export function openLink(url: string): void {
  if (nativeWindow) nativeWindow.OpenLink(url).catch(report);
  else if (/^(https?|mailto):/i.test(url)) open(url, "_blank", "noopener,noreferrer");
}

export async function copyText(text: string): Promise<void> {
  if (nativeWindow) return nativeWindow.Copy(text);
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page without HTTPS has only the old way, for which Safari wants a selection.
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const bait = document.body.appendChild(Object.assign(document.createElement("span"), { textContent: "." }));
  getSelection()?.selectAllChildren(bait);
  addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill);
  bait.remove();
  if (!copied) throw new Error(t("connection.cannotCopy"));
}

/** Each saves what the user has typed. */
export const beforeClosing = new Set<() => Promise<unknown>>();

/** Connects the page to the window or browser around it. */
export function startShell(): void {
  let typed = -Infinity;
  addEventListener("input", () => {
    typed = performance.now();
  });
  window.parleyFlush = async () => {
    // Keys that were pressed before the window was closed may still be on their way.
    while (performance.now() - typed < 60) await new Promise((resolve) => setTimeout(resolve, 60));
    return Promise.allSettled([...beforeClosing].map((save) => save()));
  };

  // WebKitGTK leaves these keys to the program around it.
  if (isWebKitGtk) {
    addEventListener("keydown", (event) => {
      const command = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[keyName(event)];
      if (!command || !event.ctrlKey || event.altKey || event.defaultPrevented) return;
      event.preventDefault();
      document.execCommand(command);
    });
  }

  for (const change of ["online", "offline"]) addEventListener(change, () => useOnline.setState(navigator.onLine));

  // WebKit would navigate to a dropped file or link. Text may still be dropped into a field.
  for (const type of ["dragenter", "dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      const isFile = event.dataTransfer?.types.some((kind) => kind === "Files" || kind === "text/uri-list");
      if (isFile || !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
    });
  }

  let settling: number | undefined;
  for (const change of ["resize", "blur"]) {
    addEventListener(change, () => {
      clearTimeout(settling);
      settling = setTimeout(() => nativeWindow?.Moved(), 300);
    });
  }
}
