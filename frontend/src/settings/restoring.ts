import { t } from "i18next";
import { api, nativeWindow } from "../api/api";
import { listen } from "../api/connection";
import { disconnected } from "../api/fault";
import { chooseFiles } from "../app/files";
import { missingFiles } from "../app/missingFiles";
import { useAdmin } from "../people/me";
import { report, showToast } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";

const loadBackups = () => api.Backups.List();
const loadNothing = async () => undefined;

export const useBackups = () => useLoaded(useAdmin() ? loadBackups : loadNothing, "backups");

const mark = "parley-restored";
let restored = false;

/** All that the page holds is of the data from before. */
function loadAfresh(): void {
  sessionStorage.setItem(mark, "1");
  location.reload();
}

function announce(): void {
  showToast({ text: t("backups.restored") });
  missingFiles().then((names) => names && showToast({ warning: t("backups.lacking", { names }) }), report);
}

/** Loads the page again once the runtime is back from a restore, whoever asked for that. */
export function followRestores(): void {
  listen({
    events(events) {
      restored ||= events.some(({ type }) => type === "restored");
    },
    reload() {
      if (restored) return loadAfresh();
      if (sessionStorage.getItem(mark)) announce();
      sessionStorage.removeItem(mark);
    },
  });
}

/** Restores a kept backup, or with no name a file that the user chooses. */
export async function restoreBackup(name: string): Promise<void> {
  if (nativeWindow) return (await nativeWindow.RestoreBackup(name)) ? loadAfresh() : undefined;
  const id = name || (await upload());
  if (!id) return;
  await api.Backups.Restore({ id });
  restored = true;
}

async function upload(): Promise<string> {
  const [file] = await chooseFiles(false);
  if (!file) return "";
  const id = Math.random().toString(36).slice(2);
  const response = await fetch(`/files/backups/${id}`, { method: "PUT", body: file }).catch(() => {
    throw disconnected;
  });
  if (!response.ok) throw await response.json();
  return id;
}
