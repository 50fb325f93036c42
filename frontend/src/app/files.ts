import { nativeWindow } from "../api/api";
import type { KeptFile } from "../api/api.gen";

export function fileAddress(conversation: string, file: KeptFile): string {
  return `/files/${conversation}/${file.id}`;
}

function download(href: string, name: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export async function saveFile(conversation: string, file: KeptFile): Promise<void> {
  if (nativeWindow) await nativeWindow.SaveFile(conversation, file.id, file.name);
  else download(fileAddress(conversation, file), file.name);
}

export async function saveText(name: string, text: string): Promise<void> {
  if (nativeWindow) await nativeWindow.SaveText(name, text);
  else download(`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`, name);
}

/** Lets the user choose a text file. It resolves to "" if they do not. */
export function openText(): Promise<string> {
  if (nativeWindow) return nativeWindow.OpenText();
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    // Past the runtime's limit, so that it is the one to refuse.
    input.onchange = () => resolve(input.files?.[0]?.slice(0, 3 << 20).text() ?? "");
    input.oncancel = () => resolve("");
    input.click();
  });
}
