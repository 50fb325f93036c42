import { create } from "zustand";
import { api, inOrder } from "../api/api";
import type { Fault } from "../api/api.gen";
import { isLoss, listen } from "../api/connection";
import { faultOf } from "../api/fault";
import { useNavigation } from "../app/navigation";
import { beforeClosing } from "../app/shell";

const saveInterval = 250;

interface Drafts {
  /** By conversation; "" is that of a new one. */
  texts: Record<string, string>;
  /** Why the last save failed. The text then stays here, and is saved with the next change. */
  fault?: Fault;
}

export const useDrafts = create<Drafts>(() => ({ texts: {} }));

/** Loads, saves and sends all pass through this, so that a late save cannot bring back a sent message. */
export const inDraftOrder = inOrder();

const loaded = new Set<string>();
const unsaved = new Set<string>();
/** Those whose save has not been answered. */
const saving = new Set<string>();
const edits = new Map<string, string>();
let timer: number | undefined;

export function draftOf(id: string): string {
  return useDrafts.getState().texts[id] ?? "";
}

/** Changes what the composer shows, and leaves the stored draft alone. */
export function showDraft(id: string, text: string): void {
  unsaved.delete(id);
  useDrafts.setState(({ texts }) => ({ texts: { ...texts, [id]: text } }));
}

export function setDraft(id: string, text: string): void {
  showDraft(id, text);
  saveSoon(id);
}

/** Stores text with the draft without showing it there, so that a crash turns an edit into a draft rather than nothing. */
export function keepWithDraft(id: string, text: string): void {
  edits.set(id, text);
  saveSoon(id);
}

function saveSoon(id: string): void {
  unsaved.add(id);
  timer ??= setTimeout(saveDrafts, saveInterval);
}

/** What was typed before the stored draft came goes after it. */
async function load(id: string): Promise<void> {
  if (loaded.has(id)) return;
  const stored = await api.Conversations.Draft({ id });
  loaded.add(id);
  const typed = draftOf(id);
  if (stored && typed) setDraft(id, `${stored}\n${typed}`);
  else if (stored) showDraft(id, stored);
}

const toStore = (id: string) => [edits.get(id), draftOf(id)].filter(Boolean).join("\n");

/** The drafts that the runtime may not have, and those of conversations with a message on its way, without that. */
export function unsavedDrafts(sending: string[]): Record<string, string> {
  const pending = [...unsaved, ...saving].map((id) => [id, toStore(id)]);
  return Object.fromEntries([...pending, ...sending.map((id) => [id, draftOf(id)])]);
}

/** Takes a text that is newer than the stored draft. */
export function replaceStored(id: string, text: string): void {
  loaded.add(id);
  setDraft(id, [text, draftOf(id)].filter(Boolean).join("\n"));
}

function saveDrafts(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const id of unsaved) {
    inDraftOrder(async () => {
      try {
        await load(id);
        saving.add(id);
        if (unsaved.delete(id)) await api.Conversations.SaveDraft({ conversation: id, text: toStore(id) });
        useDrafts.setState({ fault: undefined });
      } catch (thrown) {
        const fault = faultOf(thrown);
        if (fault.code === "not_found") return;
        unsaved.add(id);
        if (!isLoss(fault)) useDrafts.setState({ fault });
      } finally {
        saving.delete(id);
      }
    });
  }
}

/** Whether the stored draft is in the composer, and so may be cleared by sending. */
export function draftLoaded(id: string): boolean {
  return loaded.has(id);
}

function sync(): void {
  const id = useNavigation.getState().conversation;
  // A failure leaves it unloaded, and the next save tries again.
  inDraftOrder(() => load(id)).catch(() => {});
  saveDrafts();
}

listen({ reload: sync });
useNavigation.subscribe((now, before) => now.conversation !== before.conversation && sync());
for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, saveDrafts);
beforeClosing.add(() => {
  saveDrafts();
  return inDraftOrder(async () => {});
});
