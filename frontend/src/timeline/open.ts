import { create } from "zustand";
import { api, inOrder } from "../api/api";
import type { Conversation, Cursor, Fault, RuntimeEvent, Snapshot, Turn } from "../api/api.gen";
import { listen } from "../api/connection";
import { faultOf } from "../api/fault";
import { focusComposer, openConversation, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { report } from "../ui/toasts";
import { type Entry, isFlood, withEvent, withPage } from "./turns";

/** The most turns in the page at once. The far end is dropped, and read again when the reader comes back. */
const maxTurns = 60;

/** A bounded window on the open conversation. */
interface Timeline {
  id: string;
  conversation?: Conversation;
  entries: Entry[];
  /** Where to read on from, when there is more in that direction. */
  earlier?: Cursor;
  later?: Cursor;
  fault?: Fault;
}

export const useTimeline = create<Timeline>(() => ({ id: "", entries: [] }));

const watching = inOrder();
let revision = 0;
/** Events that came while a snapshot was on its way, and that may be older or newer than it. */
let held: RuntimeEvent[] | undefined;

/** A flood is drawn this often, in milliseconds. WebKit takes in one key at a time, so drawing every frame holds up typing. */
const floodPause = 250;
/** Events that wait for the end of that pause. */
let paused: RuntimeEvent[] | undefined;

function keepLatest(timeline: Timeline): Timeline {
  const entries = timeline.entries.slice(-maxTurns);
  const first = entries[0];
  if (!first || entries.length === timeline.entries.length) return timeline;
  return { ...timeline, entries, earlier: { position: first.turn.position, seq: 0 } };
}

function withSnapshot(timeline: Timeline, { conversation, page }: Snapshot): Timeline {
  // What is loaded can stay, and the reader's place with it, if it starts before the snapshot and reaches into it.
  const positions = timeline.entries.map(({ turn }) => turn.position);
  const joins = Math.min(...positions) < page.first.position && page.first.position < Math.max(...positions);
  return keepLatest({
    id: timeline.id,
    conversation,
    entries: withPage(joins ? timeline.entries : [], page),
    earlier: joins ? timeline.earlier : page.hasEarlier ? page.first : undefined,
  });
}

/** Loads the end of the conversation, and follows it from there. */
export function watch(): Promise<void> {
  const { id } = useTimeline.getState();
  return watching(async () => {
    if (!id || id !== useTimeline.getState().id) return;
    // They are older than the snapshot, so they must not follow it.
    if (paused) apply(paused.splice(0));
    held = [];
    try {
      const snapshot = await api.Conversations.Watch({ id });
      if (id !== useTimeline.getState().id) return;
      revision = snapshot.revision;
      useTimeline.setState(withSnapshot(useTimeline.getState(), snapshot), true);
      apply(held);
    } catch (thrown) {
      const fault = faultOf(thrown);
      if (id === useTimeline.getState().id && fault.code !== "disconnected") useTimeline.setState({ fault });
    } finally {
      held = undefined;
    }
  });
}

function apply(events: RuntimeEvent[]): void {
  let timeline = useTimeline.getState();
  for (const event of events) {
    if (event.conversation !== timeline.id) continue;
    if (event.type === "deleted") {
      openConversation("");
      return;
    }
    if (!timeline.conversation) continue;
    if (event.summary) timeline = { ...timeline, conversation: event.summary };
    if (!event.revision || event.revision <= revision) continue;
    if (event.revision > revision + 1) {
      watch();
      break;
    }
    revision = event.revision;
    if (!timeline.later) timeline = keepLatest({ ...timeline, entries: withEvent(timeline.entries, event) });
  }
  useTimeline.setState(timeline, true);
  markRead();
}

function receive(events: RuntimeEvent[]): void {
  const waiting = held ?? paused;
  if (waiting) {
    waiting.push(...events);
    return;
  }
  apply(events);
  if (!isFlood(events)) return;
  const coming: RuntimeEvent[] = [];
  paused = coming;
  setTimeout(() => {
    paused = undefined;
    receive(coming);
  }, floodPause);
}

function markRead(): void {
  const { conversation } = useTimeline.getState();
  if (!conversation?.unread || !document.hasFocus()) return;
  useTimeline.setState({ conversation: { ...conversation, unread: 0 } });
  // If this fails, as on a full disk, the count just stays.
  api.Conversations.Change({ id: conversation.id, read: true }).catch(() => {});
}

addEventListener("focus", markRead);
listen({ reload: watch, events: receive });
useNavigation.subscribe(({ conversation: id }, { conversation: left }) => {
  if (id === left) return;
  useTimeline.setState({ id, entries: [] }, true);
  watch();
  if (left) watching(() => api.Conversations.Unwatch({ id: left })).catch(report);
});

/** Whether a turn runs, even if it waits for an answer meanwhile. */
export function isWorking({ conversation, entries }: Timeline): boolean {
  return (
    conversation?.status === "running" || (conversation?.status === "waiting" && entries.at(-1)?.turn.live === true)
  );
}

/** The turns of which only the message and the end are loaded. */
const skimmed = new Set<string>();

export const isSkimmed = (turn: Turn) => skimmed.has(turn.id);

/** Loads the rest of such a turn. */
export function fillIn({ id, position, version }: Turn): void {
  if (!skimmed.has(id)) return;
  api.Conversations.Version({ conversation: useTimeline.getState().id, position, version }).then((page) => {
    skimmed.delete(id);
    const { entries } = useTimeline.getState();
    const entry = entries.find(({ turn }) => turn.id === id);
    if (!entry) return;
    // Loaded items follow the events, which the page may be ahead of or behind.
    const loaded = new Set(entry.items.map(({ seq }) => seq));
    const items = page.items.filter(({ seq }) => !loaded.has(seq));
    useTimeline.setState({ entries: withPage(entries, { ...page, turns: [entry.turn], items }) });
  }, report);
}

/** The steps of a turn in a workspace are folded away, so reading back skips to its message. */
function skippingSteps(cursor: Cursor): Cursor {
  const turn = useTimeline.getState().entries[0]?.turn;
  if (!turn?.path || turn.position !== cursor.position || cursor.seq <= 1) return cursor;
  skimmed.add(turn.id);
  return { ...cursor, seq: 1 };
}

let paging = false;

/** Reads one more page in a direction, if there is one. */
export async function readOn(direction: "earlier" | "later"): Promise<void> {
  const { id, [direction]: cursor } = useTimeline.getState();
  if (!cursor || paging) return;
  paging = true;
  try {
    const page = await api.Conversations.Read({
      conversation: id,
      ...(direction === "earlier" ? { before: skippingSteps(cursor) } : { after: cursor }),
    });
    const now = useTimeline.getState();
    if (now[direction] !== cursor) return;
    const entries = withPage(now.entries, page);
    if (direction === "later") {
      useTimeline.setState(keepLatest({ ...now, entries, later: page.hasLater ? page.last : cursor }));
      if (!page.hasLater) await watch();
    } else {
      const dropped = entries[maxTurns];
      useTimeline.setState({
        entries: entries.slice(0, maxTurns),
        earlier: page.hasEarlier ? page.first : undefined,
        later: dropped ? { position: dropped.turn.position, seq: -1 } : now.later,
      });
    }
  } catch (thrown) {
    report(thrown);
  } finally {
    paging = false;
  }
}

export function stopReply(): void {
  const { id } = useTimeline.getState();
  if (id) api.Conversations.Stop({ id }).catch(report);
}

/** Answers the turn's message again: with its own model unless another is named, at the composer's depth. */
export function regenerate(turn: Turn, model?: string): void {
  const { depth } = usePreferences.getState();
  api.Conversations.Regenerate({ conversation: useTimeline.getState().id, turn: turn.id, model, depth }).catch(report);
  focusComposer();
}
