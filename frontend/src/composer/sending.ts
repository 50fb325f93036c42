import { currentAnswerer } from "../agents/roster";
import { api } from "../api/api";
import type { Rival, Send } from "../api/api.gen";
import { isLoss, useConnection } from "../api/connection";
import { disconnected, faultOf } from "../api/fault";
import { openConversation, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { isRefused, refreshChips, removeChip, useChips } from "../attachments/chips";
import { showConversations, useConversations } from "../sidebar/conversations";
import { useTimeline } from "../timeline/open";
import { useSeat } from "../workspace/seat";
import { draftLoaded, draftOf, inDraftOrder, keepWithDraft, showDraft, useDrafts } from "./drafts";
import { newReceipt, settle, type Unconfirmed, unconfirmed } from "./receipts";
import { carryOver, giveBack, type Held, mentionsIn, searches, setEditing, stopEditing, useComposer } from "./state";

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
