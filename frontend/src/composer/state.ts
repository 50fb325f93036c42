import { create } from "zustand";
import type { Attachment, Fault, Item, Offer } from "../api/api.gen";
import { focusComposer, openConversation, useNavigation } from "../app/navigation";
import { draftOf, keepWithDraft, setDraft } from "./drafts";
import type { Unconfirmed } from "./receipts";

interface Editing {
  position: number;
  /** The turn as it was when the edit began. */
  turn: string;
  original: string;
  text: string;
  /** Those of the message that it keeps, and the ids of the others. */
  attachments: Attachment[];
  without: string[];
}

export interface Held {
  text: string;
  for: "files" | "worktree";
}

interface Composer {
  /** The last message, while it is being edited. The draft waits behind it. */
  editing?: Editing;
  /** The web search switch, once it has been touched in this conversation. */
  search?: boolean;
  /** Whether a new conversation is to be a task. */
  task?: boolean;
  /** The agents picked after an @, by what then stood in the box. */
  mentions?: Record<string, string>;
  fault?: Fault;
  /** By conversation, a message that waits for its files to be read, or for its worktree. */
  held: Record<string, Held>;
  /** A message whose answer was lost with the connection. */
  doubted?: Unconfirmed;
  /** Changes with the conversation, whose box is then a new one: undo must not bring back another's text. */
  box: number;
  /** Counts messages sent, for the timeline to follow. */
  sent: number;
}

export const useComposer = create<Composer>(() => ({ sent: 0, box: 0, held: {} }));

/** The switch stays as the user or the last turn left it, and starts as the agent has it. */
export function searches(chosen: boolean | undefined, lastTurn: boolean | undefined, offer: Offer): boolean {
  return chosen ?? lastTurn ?? offer.agent.tools.includes("web_search");
}

/** A conversation that the message in the box has just made, which keeps that box. */
let begun: string | undefined;

useNavigation.subscribe((now, { conversation: left }) => {
  if (now.conversation === left) return;
  const { editing } = useComposer.getState();
  if (editing) keepWithDraft(left, "");
  // Leaving ends an edit, but what was typed stays, as a draft.
  if (editing && editing.text !== editing.original) giveBack(left, editing.text);
  useComposer.setState(({ box }) => ({
    editing: undefined,
    fault: undefined,
    search: undefined,
    task: undefined,
    mentions: undefined,
    box: now.conversation === begun ? box : box + 1,
  }));
  begun = undefined;
});

export function giveBack(id: string, text: string): void {
  setDraft(id, [text, draftOf(id)].filter(Boolean).join("\n"));
}

export function setEditing(editing: Editing | undefined): void {
  if (editing || useComposer.getState().editing) {
    keepWithDraft(
      useNavigation.getState().conversation,
      editing && editing.text !== editing.original ? editing.text : "",
    );
  }
  useComposer.setState({ editing, fault: undefined });
}

export function startEditing({ id, position }: { id: string; position: number }, message: Item): void {
  const { text, attachments = [] } = message;
  setEditing({ position, turn: id, original: text, text, attachments, without: [] });
  focusComposer();
}

/** Takes one of its attachments out of the message that is being edited. */
export function leaveOut({ id }: Attachment): void {
  const { editing } = useComposer.getState();
  if (!editing) return;
  const attachments = editing.attachments.filter((kept) => kept.id !== id);
  setEditing({ ...editing, attachments, without: [...editing.without, id] });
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

/** Puts text at the end of the box, on a line of its own. */
export function addToDraft(text: string): void {
  const now = useComposer.getState().editing?.text ?? draftOf(useNavigation.getState().conversation);
  type(now && !now.endsWith("\n") ? `${now}\n${text}` : now + text);
  focusComposer();
}

/** The mentions that are still in a text. */
export function mentionsIn(text: string, mentions: Composer["mentions"]): [string, string][] {
  return Object.entries(mentions ?? {}).filter(([mention]) => text.includes(mention));
}

/** Opens the conversation that a first message made, with whatever has been typed since. */
export function carryOver(id: string): void {
  const typed = draftOf("");
  if (typed) {
    setDraft(id, typed);
    setDraft("", "");
  }
  begun = id;
  openConversation(id);
}
