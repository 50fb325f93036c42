import { nativeWindow } from "../api/api";
import type { KeptFile } from "../api/api.gen";

export function fileAddress(conversation: string, file: KeptFile): string {
  return `/files/${conversation}/${file.id}`;
}

function download(href: string, name: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Resolves to whether the file is known to be saved. A browser tells the user itself. */
export async function saveFile(address: string, name: string): Promise<boolean> {
  if (nativeWindow) return nativeWindow.SaveFile(address, name);
  download(address, name);
  return false;
}

export async function saveText(name: string, text: string): Promise<void> {
  if (nativeWindow) return nativeWindow.SaveText(name, text);
  // As text/plain, some browsers would add .txt to its name.
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  download(address, name);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** The browser's own dialog. */
export function chooseFiles(multiple: boolean): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple, hidden: true });
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    // Safari on a phone may never answer one that is not in the page.
    document.body.appendChild(input).click();
  });
}

/** Lets the user choose a text file. It resolves to "" if they do not. */
export async function openText(): Promise<string> {
  if (nativeWindow) return nativeWindow.OpenText();
  const [file] = await chooseFiles(false);
  // Past the runtime's limit, so that it is the one to refuse.
  return file?.slice(0, 3 << 20).text() ?? "";
}
