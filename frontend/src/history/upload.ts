import { nativeWindow } from "../api/api";
import { disconnected } from "../api/fault";
import { chooseFiles } from "../app/files";

/** A file that the runtime has, under an id to scan it by. */
export interface ChosenExport {
  upload: string;
  name: string;
}

/** Lets the user choose an export, and gives it to the runtime. It resolves to null if they do not. */
export async function chooseExport(): Promise<ChosenExport | null> {
  if (nativeWindow) return nativeWindow.ChooseExport();
  const [file] = await chooseFiles(false);
  if (!file) return null;
  const upload = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const response = await fetch(`/files/histories/${upload}`, { method: "PUT", body: file }).catch(() => {
    throw { code: "export_unreadable", message: "", values: { path: file.name } };
  });
  if (!response.ok) throw await response.json().catch(() => disconnected);
  return { upload, name: file.name };
}
