import { createContext, use } from "react";
import { create, useStore } from "zustand";
import { api } from "../api/api";
import type { Fork, Turn } from "../api/api.gen";
import { listen } from "../api/connection";
import { focusComposer, openConversation, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { report } from "../ui/toasts";
import { Follower, type Timeline } from "./follow";

/** The conversation that the composer writes to. */
export const useTimeline = create<Timeline>(() => ({ id: "", entries: [] }));

useNavigation.subscribe(({ conversation: id }, { conversation: left }) => id !== left && mirror(id));
listen({
  events: (events) =>
    events.some(({ type, conversation }) => type === "deleted" && conversation === useTimeline.getState().id) &&
    openConversation(""),
});

let undo: (() => void)[] = [];

function mirror(id: string): void {
  const show = (timeline: Timeline) => useTimeline.setState(timeline, true);
  const follower = id ? Follower.of(id) : undefined;
  for (const step of undo) step();
  undo = follower ? [follower.store.subscribe(show), follower.hold()] : [];
  show(follower?.store.getState() ?? { id, entries: [] });
}

/** The conversation that a row is in, which in a split or a side panel need not be the composer's. */
export const Pane = createContext(new Follower(""));

export function usePane<T>(select: (timeline: Timeline) => T): T {
  return useStore(use(Pane).store, select);
}

/** Whether a turn runs, even if it waits for an answer meanwhile. */
export function isWorking({ conversation, entries }: Timeline): boolean {
  return (
    conversation?.status === "running" || (conversation?.status === "waiting" && entries.at(-1)?.turn.live === true)
  );
}

export function stopReply(id = useTimeline.getState().id): void {
  if (id) api.Conversations.Stop({ id }).catch(report);
}

/** Answers the turn's message again: with its own model unless another is named, at the composer's depth. */
export function regenerate(conversation: string, turn: Turn, model?: string): void {
  const { depth } = usePreferences.getState();
  api.Conversations.Regenerate({ conversation, turn: turn.id, model, depth }).catch(report);
  focusComposer();
}

export function fork(from: Fork): void {
  api.Conversations.Fork(from).then(({ id }) => openConversation(id), report);
}
