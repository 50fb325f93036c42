import { create } from "zustand";
import { currentAnswerer } from "../agents/roster";
import { api } from "../api/api";
import type { Fault, Offer, Send } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { focusComposer, openConversation, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { showConversations, useConversations } from "../sidebar/conversations";
import { useTimeline } from "../timeline/open";
import { draftLoaded, draftOf, inDraftOrder, keepWithDraft, setDraft, showDraft, useDrafts } from "./drafts";

interface Editing {
  position: number;
  /** The turn as it was when the edit began. */
  turn: string;
  original: string;
  text: string;
}

interface Composer {
  /** The last message, while it is being edited. The draft waits behind it. */
  editing?: Editing;
  /** The web search switch, once it has been touched in this conversation. */
  search?: boolean;
  fault?: Fault;
  /** Counts messages sent, for the timeline to follow. */
  sent: number;
}

export const useComposer = create<Composer>(() => ({ sent: 0 }));

/** The switch stays as the user or the last turn left it, and starts as the agent has it. */
export function searches(chosen: boolean | undefined, lastTurn: boolean | undefined, offer: Offer): boolean {
  return chosen ?? lastTurn ?? offer.agent.tools.includes("web_search");
}

useNavigation.subscribe((now, { conversation: left }) => {
  if (now.conversation === left) return;
  const { editing } = useComposer.getState();
  if (editing) keepWithDraft(left, "");
  // Leaving ends an edit, but what was typed stays, as a draft.
  if (editing && editing.text !== editing.original) giveBack(left, editing.text);
  useComposer.setState({ editing: undefined, fault: undefined, search: undefined });
});

function giveBack(id: string, text: string): void {
  setDraft(id, [text, draftOf(id)].filter(Boolean).join("\n"));
}

function setEditing(editing: Editing | undefined): void {
  if (editing || useComposer.getState().editing) {
    keepWithDraft(
      useNavigation.getState().conversation,
      editing && editing.text !== editing.original ? editing.text : "",
    );
  }
  useComposer.setState({ editing, fault: undefined });
}

export function startEditing({ id, position }: { id: string; position: number }, text: string): void {
  setEditing({ position, turn: id, original: text, text });
  focusComposer();
}

export function stopEditing(): void {
  setEditing(undefined);
}

/** Emptying the box ends an edit. */
export function type(text: string): void {
  const { editing } = useComposer.getState();
  setEditing(editing && text ? { ...editing, text } : undefined);
  if (!editing) setDraft(useNavigation.getState().conversation, text);
}

let sending = false;

/** Empties the box at once, so that typing can go on, and puts the text back if the message is not taken. */
export async function send(): Promise<void> {
  const id = useNavigation.getState().conversation;
  const { editing, search } = useComposer.getState();
  const text = editing?.text ?? draftOf(id);
  if (sending || !text.trim()) return;
  sending = true;
  const last = useTimeline.getState().entries.at(-1)?.turn;
  const answering = currentAnswerer();
  const message: Send = {
    conversation: id,
    text,
    depth: usePreferences.getState().depth,
    // The position may have gained a version since the edit began.
    replaces: editing && last?.position === editing.position ? last.id : editing?.turn,
    clearDraft: !editing && draftLoaded(id),
  };
  stopEditing();
  if (!editing) showDraft(id, "");
  try {
    const { conversation } = await inDraftOrder(async () => {
      const { offer, model } = (await answering) ?? {};
      const searching = offer && searches(search, last?.search, offer);
      return api.Conversations.Send({ ...message, agent: offer?.agent.id, model: model?.ref, search: searching });
    });
    useComposer.setState(({ sent }) => ({ sent: sent + 1 }));
    if (!editing) useDrafts.setState({ fault: undefined });
    // A conversation that gets a message is an active one.
    if (useConversations.getState().archived) showConversations({ archived: false });
    const now = useNavigation.getState();
    if (!id && !now.conversation && now.screen === "chat") carryOver(conversation.id);
  } catch (thrown) {
    const fault = faultOf(thrown);
    if (editing && fault.code !== "not_last_turn" && useNavigation.getState().conversation === id) setEditing(editing);
    else giveBack(id, text);
    useComposer.setState({ fault });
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
