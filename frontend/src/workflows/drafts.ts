import { create } from "zustand";
import { useMe } from "../people/me";

/** Text that is not saved, and the saved text that it began from. */
export interface Draft {
  text: string;
  base: string;
}

/** By workflow. A file with mistakes cannot be saved, so these outlast the page in its own storage. */
export const useDrafts = create<Record<string, Draft>>(() => ({}));

const prefix = () => `parley-workflow ${useMe.getState()?.account.id} `;

export function setDraft(id: string, draft: Draft | undefined): void {
  const { [id]: _, ...others } = useDrafts.getState();
  useDrafts.setState(draft ? { ...others, [id]: draft } : others, true);
  try {
    if (draft) localStorage.setItem(prefix() + id, JSON.stringify(draft));
    else localStorage.removeItem(prefix() + id);
  } catch {
    // Storage is full or switched off. The page still has the text.
  }
}

/** The next person at this browser must not find them. */
export function discardDrafts(): void {
  restore(); // other tabs may have added some
  for (const id of Object.keys(useDrafts.getState())) setDraft(id, undefined);
}

function restore(): void {
  try {
    for (const [key, json] of Object.entries<string>(localStorage)) {
      if (key.startsWith(prefix())) useDrafts.setState({ [key.slice(prefix().length)]: JSON.parse(json) as Draft });
    }
  } catch {
    // Storage is switched off, and so has nothing.
  }
}

restore();
useMe.subscribe((now, before) => now?.account.id !== before?.account.id && restore());

const newMark = "new ";

/** Whether a draft's workflow was never saved. */
export const isNew = (id: string) => id.startsWith(newMark);

export function addDraft(text: string): string {
  const id = newMark + Date.now();
  setDraft(id, { text, base: "" });
  return id;
}
