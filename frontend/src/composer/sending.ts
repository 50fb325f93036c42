import { create } from "zustand";
import { api } from "../api/api";
import type { Fault, Send } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { focusComposer, openConversation, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { agentAndModel } from "../models/agents";
import { draftLoaded, draftOf, inDraftOrder, setDraft, showDraft, useDrafts } from "./drafts";

interface Composer {
  /** The last message, while it is being edited. The draft waits behind it. */
  editing?: { turn: string; text: string };
  fault?: Fault;
  /** Counts messages sent, for the timeline to follow. */
  sent: number;
}

export const useComposer = create<Composer>(() => ({ sent: 0 }));

useNavigation.subscribe((now, before) => {
  if (now.conversation !== before.conversation) useComposer.setState({ editing: undefined, fault: undefined });
});

export function startEditing(turn: string, text: string): void {
  useComposer.setState({ editing: { turn, text }, fault: undefined });
  focusComposer();
}

export function stopEditing(): void {
  useComposer.setState({ editing: undefined, fault: undefined });
}

/** Emptying the box ends an edit. */
export function type(text: string): void {
  const { editing } = useComposer.getState();
  useComposer.setState({ editing: editing && text ? { ...editing, text } : undefined, fault: undefined });
  if (!editing) setDraft(useNavigation.getState().conversation, text);
}

let sending = false;

/** Empties the box at once, so that typing can go on, and puts the text back if the message is not taken. */
export async function send(): Promise<void> {
  const id = useNavigation.getState().conversation;
  const { editing } = useComposer.getState();
  const text = editing?.text ?? draftOf(id);
  if (sending || !text.trim()) return;
  sending = true;
  const message: Send = {
    conversation: id,
    text,
    depth: usePreferences.getState().depth,
    replaces: editing?.turn,
    clearDraft: !editing && draftLoaded(id),
  };
  stopEditing();
  if (!editing) showDraft(id, "");
  try {
    const { conversation } = await inDraftOrder(async () =>
      api.Conversations.Send({ ...message, ...(await agentAndModel()) }),
    );
    useComposer.setState(({ sent }) => ({ sent: sent + 1 }));
    if (!editing) useDrafts.setState({ fault: undefined });
    if (!id && !useNavigation.getState().conversation) carryOver(conversation.id);
  } catch (thrown) {
    const fault = faultOf(thrown);
    const stillEditing = editing && fault.code !== "not_last_turn" && useNavigation.getState().conversation === id;
    if (!stillEditing) setDraft(id, [text, draftOf(id)].filter(Boolean).join("\n"));
    useComposer.setState({ fault, editing: stillEditing ? editing : undefined });
  } finally {
    sending = false;
  }
}

/** Opens the conversation that a first message made, with whatever has been typed since. */
function carryOver(id: string): void {
  const typed = draftOf("");
  if (typed) {
    setDraft(id, typed);
    setDraft("", "");
  }
  openConversation(id);
}
