import { create } from "zustand";
import { currentAnswerer } from "../agents/roster";
import { api } from "../api/api";
import type { Attachment, Fault, Item, Offer, Rival, Send } from "../api/api.gen";
import { isLoss, useConnection } from "../api/connection";
import { disconnected, faultOf } from "../api/fault";
import { focusComposer, openConversation, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { isRefused, refreshChips, removeChip, useChips } from "../attachments/chips";
import { showConversations, useConversations } from "../sidebar/conversations";
import { useTimeline } from "../timeline/open";
import { useSeat } from "../workspace/seat";
import { draftLoaded, draftOf, inDraftOrder, keepWithDraft, setDraft, showDraft, useDrafts } from "./drafts";
import { newReceipt, settle, type Unconfirmed, unconfirmed } from "./receipts";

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

interface Held {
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

function setEditing(editing: Editing | undefined): void {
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

/** By conversation, the message that the next one must wait for. */
const sending = new Map<string, Send>();

/** While something slow is done for a message, it shows above the box and is stored with the draft, so that no crash loses it. */
async function hold<T>(id: string, message: Held, slow: () => Promise<T>): Promise<T> {
  useComposer.setState(({ held }) => ({ held: { ...held, [id]: message } }));
  keepWithDraft(id, message.text);
  try {
    return await slow();
  } finally {
    keepWithDraft(id, "");
    useComposer.setState(({ held: { [id]: _, ...held } }) => ({ held }));
  }
}

/** Delivers a message exactly once or not at all, and finds out which, even if the connection is lost meanwhile. */
async function confirmed(message: Unconfirmed, deliver: () => Promise<string>): Promise<string> {
  try {
    return await deliver();
  } catch (thrown) {
    if (!isLoss(thrown)) throw thrown;
  }
  useComposer.setState({ doubted: message });
  const went = await settle(message).finally(() => useComposer.setState({ doubted: undefined }));
  if (!went) throw disconnected;
  return went;
}

/** Empties the box at once, so that typing can go on, and puts the text back if the message is not taken. */
export async function send({ at, rivals }: { at?: number; rivals?: Rival[] } = {}): Promise<void> {
  const id = useNavigation.getState().conversation;
  const { editing, search, task, mentions } = useComposer.getState();
  const text = editing?.text ?? draftOf(id);
  const files = useChips.getState().filter((chip) => !isRefused(chip));
  const refusals = useChips.getState().filter(isRefused);
  if (sending.has(id) || !(text.trim() || files.length || editing?.attachments.length)) return;
  if (useConnection.getState().state === "lost") return useComposer.setState({ fault: disconnected });
  const leaving: Unconfirmed = { receipt: newReceipt(), conversation: id, text };
  const last = useTimeline.getState().entries.at(-1)?.turn;
  const answering = currentAnswerer();
  const { picked, where: planned } = useSeat.getState();
  const where = id ? undefined : planned;
  const message: Send = {
    receipt: leaving.receipt,
    where,
    conversation: id,
    text,
    at,
    task,
    delegates: mentionsIn(text, mentions).map(([, agent]) => agent),
    attachments: files.map(({ attachment }) => attachment.id),
    without: editing?.without,
    depth: usePreferences.getState().depth,
    // The position may have gained a version since the edit began.
    replaces: editing && last?.position === editing.position ? last.id : editing?.turn,
    clearDraft: !editing && draftLoaded(id),
  };
  unconfirmed.add(leaving);
  stopEditing();
  if (!editing) showDraft(id, "");
  const holding = files.some(({ state }) => state !== "ready");
  try {
    const deliver = async () => {
      if (rivals) return (await api.Groups.Compare({ send: message, rivals })).members[0] ?? id;
      const { offer, model } = (await answering) ?? {};
      const searching = offer && searches(search, last?.search, offer);
      const choices = offer && picked[offer.agent.id];
      const sent = await api.Conversations.Send({
        ...message,
        agent: offer?.agent.id,
        model: model?.ref,
        search: searching,
        choices,
      });
      return sent.conversation.id;
    };
    const inProject = (where ?? useTimeline.getState().conversation?.workspace)?.project;
    const slow = rivals ? inProject : where?.place === "worktree" && !where.worktree;
    message.held = holding || Boolean(slow);
    const held: Held = { text, for: holding ? "files" : "worktree" };
    // Plain messages keep their order by themselves.
    if (!id || message.held || editing || rivals || files.length) sending.set(id, message);
    const once = () => confirmed(leaving, deliver);
    const went = await (message.held ? hold(id, held, once) : inDraftOrder(once));
    unconfirmed.delete(leaving);
    useComposer.setState(({ sent }) => ({ sent: sent + 1, mentions: undefined }));
    refusals.forEach(removeChip);
    if (files.length) await refreshChips();
    if (!editing) useDrafts.setState({ fault: undefined });
    // A conversation that gets a message is an active one.
    if (useConversations.getState().archived) showConversations({ archived: false });
    const now = useNavigation.getState();
    if (!id && !now.conversation && now.screen === "chat") carryOver(went);
    else if (rivals && now.conversation === id) openConversation(went);
  } catch (thrown) {
    const fault = faultOf(thrown);
    if (editing && fault.code !== "not_last_turn" && useNavigation.getState().conversation === id) setEditing(editing);
    else giveBack(id, text);
    // A file that was refused meanwhile says why itself, and one that was removed needs no word.
    if (!holding || !/file_|not_found/.test(fault.code)) useComposer.setState({ fault });
  } finally {
    unconfirmed.delete(leaving);
    if (sending.get(id) === message) sending.delete(id);
  }
}

/** Opens the conversation that a first message made, with whatever has been typed since. */
function carryOver(id: string): void {
  const typed = draftOf("");
  if (typed) {
    setDraft(id, typed);
    setDraft("", "");
  }
  begun = id;
  openConversation(id);
}
