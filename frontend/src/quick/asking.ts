import { create } from "zustand";
import { currentAnswerer, loadRoster } from "../agents/roster";
import { api, inOrder } from "../api/api";
import type { Fault } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { usePreferences } from "../app/preferences";
import { beforeClosing } from "../app/shell";

/** What only the Quick ask window can do. */
interface NativeQuick {
  Draft(): Promise<string>;
  SaveDraft(text: string): Promise<void>;
  Finish(conversation: string): Promise<void>;
  Close(): Promise<void>;
}

const native = (window.go as unknown as { main: { Quick: NativeQuick } }).main.Quick;
const saveInterval = 250;

interface Asking {
  text: string;
  sending: boolean;
  fault?: Fault;
}

/** What the window shows. */
export const useAsking = create<Asking>(() => ({ text: "", sending: false }));

const inDraftOrder = inOrder();
let stored: string | undefined;
let timer: number | undefined;

function fail(thrown: unknown): void {
  useAsking.setState({ fault: faultOf(thrown), sending: false });
}

/** What was typed before the stored draft came goes after it. */
async function load(): Promise<void> {
  if (stored !== undefined) return;
  stored = await native.Draft();
  useAsking.setState(({ text }) => ({ text: [stored, text].filter(Boolean).join("\n") }));
}

function save(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  return inDraftOrder(async () => {
    await load();
    const { text } = useAsking.getState();
    if (text !== stored) await native.SaveDraft(text);
    stored = text;
  });
}

/** Shows the text now, and saves it soon. */
export function type(text: string): void {
  useAsking.setState({ text, fault: undefined });
  timer ??= setTimeout(() => save().catch(fail), saveInterval);
}

/** The text stays in the box until the runtime has it. */
export async function send(): Promise<void> {
  const { text, sending } = useAsking.getState();
  if (sending || !text.trim()) return;
  useAsking.setState({ sending: true, fault: undefined });
  try {
    const { depth } = usePreferences.getState();
    // Agents and providers may have changed while the window was open.
    await loadRoster();
    const who = await currentAnswerer();
    const { conversation } = await api.Conversations.Send({ text, depth, agent: who?.id, model: who?.model?.ref });
    useAsking.setState({ text: "" });
    await save();
    await native.Finish(conversation.id);
  } catch (thrown) {
    fail(thrown);
  }
}

/** Keeps the text for next time. The window stays if that fails, and while a message is on its way. */
export function leave(to: "desktop" | "parley"): void {
  if (useAsking.getState().sending) return;
  save()
    .then(() => (to === "parley" ? native.Finish("") : native.Close()))
    .catch(fail);
}

/** Loads the unsent text, and who would answer. */
export function startAsking(): void {
  beforeClosing.add(save);
  inDraftOrder(load).catch(fail);
  loadRoster().catch(fail);
}
