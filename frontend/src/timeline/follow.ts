import { createStore, type StoreApi } from "zustand";
import { api, inOrder } from "../api/api";
import type { Conversation, Cursor, Fault, RuntimeEvent, Snapshot, Turn } from "../api/api.gen";
import { isLoss, listen } from "../api/connection";
import { faultOf } from "../api/fault";
import { isTyping } from "../api/typing";
import { report } from "../ui/toasts";
import { type Entry, isFlood, withEvent, withPage } from "./turns";

/** The most turns in the page at once. The far end is dropped, and read again when the reader comes back. */
const maxTurns = 60;
/** A flood is drawn this often, in milliseconds, or it would hold up typing. */
const floodPause = 250;
/** Panes that stream take turns to draw, this far apart. */
const paneGap = { reading: 16, typing: 70 };

/** A bounded window on a conversation. */
export interface Timeline {
  id: string;
  conversation?: Conversation;
  entries: Entry[];
  /** Where to read on from, when there is more in that direction. */
  earlier?: Cursor;
  later?: Cursor;
  fault?: Fault;
}

function keepLatest(timeline: Timeline): Timeline {
  const entries = timeline.entries.slice(-maxTurns);
  const first = entries[0];
  if (!first || entries.length === timeline.entries.length) return timeline;
  return { ...timeline, entries, earlier: { position: first.turn.position, seq: 0 } };
}

function withSnapshot(timeline: Timeline, { conversation, page }: Snapshot): Timeline {
  // What is loaded can stay, and the reader's place with it, if it starts before the snapshot and reaches into it.
  const positions = timeline.entries.map(({ turn }) => turn.position);
  const joins =
    (Math.min(...positions) < page.first.position && page.first.position < Math.max(...positions)) ||
    (Boolean(timeline.later) && timeline.entries.some(({ items }) => items.some(({ id }) => id === page.items[0]?.id)));
  return keepLatest({
    id: timeline.id,
    conversation,
    entries: withPage(joins ? timeline.entries : [], page),
    earlier: joins ? timeline.earlier : page.hasEarlier ? page.first : undefined,
  });
}

/** Whether a turn is work, which folds to its answer once it is done. */
export const isWork = (turn: Turn) =>
  Boolean(turn.path || turn.coding || turn.budget || turn.workflow) && !turn.delegates;

const watching = inOrder();
const followers = new Map<string, Follower>();

let lastTurn = 0;

/** The wait until a time at which no other pane draws. */
function nextTurn(): number {
  const now = performance.now();
  lastTurn = Math.max(lastTurn, now) + (isTyping() ? paneGap.typing : paneGap.reading);
  return lastTurn - now;
}

/** Keeps one conversation's timeline up to date, for as long as anything holds it. */
export class Follower {
  readonly store: StoreApi<Timeline>;
  /** The turns of which only the message and the end are loaded. */
  readonly skimmed = new Set<string>();
  private holders = 0;
  private revision = 0;
  /** Events that came while a snapshot was on its way, and that may be older or newer than it. */
  private held?: RuntimeEvent[];
  /** Events that wait for the end of a flood's pause. */
  private paused?: RuntimeEvent[];
  private paging = false;
  private reaching = 0;

  constructor(readonly id: string) {
    this.store = createStore<Timeline>(() => ({ id, entries: [] }));
  }

  static of(id: string): Follower {
    const follower = followers.get(id) ?? new Follower(id);
    followers.set(id, follower);
    return follower;
  }

  /** Returns the way to let go. */
  hold(): () => void {
    followers.set(this.id, this);
    if (this.holders++ === 0) this.watch();
    return () => {
      if (--this.holders > 0) return;
      followers.delete(this.id);
      watching(() => api.Conversations.Unwatch({ id: this.id })).catch(report);
    };
  }

  /** Loads the end of the conversation, and follows it from there. */
  watch(): Promise<void> {
    return watching(async () => {
      if (!this.holders) return;
      // They are older than the snapshot, so they must not follow it.
      if (this.paused) this.apply(this.paused.splice(0));
      this.held = [];
      try {
        const snapshot = await api.Conversations.Watch({ id: this.id });
        this.revision = snapshot.revision;
        this.store.setState(withSnapshot(this.store.getState(), snapshot), true);
        this.apply(this.held);
      } catch (thrown) {
        const fault = faultOf(thrown);
        if (!isLoss(fault)) this.store.setState({ fault });
      } finally {
        this.held = undefined;
      }
    });
  }

  receive(events: RuntimeEvent[]): void {
    const waiting = this.held ?? this.paused;
    if (waiting) waiting.push(...events);
    if (waiting || !events.length) return;
    this.apply(events);
    const streams = events.every(({ type }) => type === "delta") && followers.size > 1;
    if (!isFlood(events) && !streams) return;
    const coming: RuntimeEvent[] = [];
    this.paused = coming;
    setTimeout(
      () => {
        this.paused = undefined;
        this.receive(coming);
      },
      isFlood(events) ? floodPause : nextTurn(),
    );
  }

  private apply(events: RuntimeEvent[]): void {
    let timeline = this.store.getState();
    if (!timeline.conversation) return;
    for (const event of events) {
      if (event.summary) timeline = { ...timeline, conversation: event.summary };
      if (!event.revision || event.revision <= this.revision) continue;
      if (event.revision > this.revision + 1) {
        this.watch();
        break;
      }
      this.revision = event.revision;
      if (!timeline.later) timeline = keepLatest({ ...timeline, entries: withEvent(timeline.entries, event) });
    }
    this.store.setState(timeline, true);
    this.markRead();
  }

  markRead(): void {
    const { conversation } = this.store.getState();
    if (!conversation?.unread || !document.hasFocus()) return;
    this.store.setState({ conversation: { ...conversation, unread: 0 } });
    // If this fails, as on a full disk, the count just stays.
    api.Conversations.Change({ id: this.id, read: true }).catch(() => {});
  }

  /** Loads the rest of a skimmed turn. */
  fillIn({ id, position, version }: Turn): void {
    if (!this.skimmed.has(id)) return;
    api.Conversations.Version({ conversation: this.id, position, version }).then((page) => {
      this.skimmed.delete(id);
      const { entries } = this.store.getState();
      const entry = entries.find(({ turn }) => turn.id === id);
      if (!entry) return;
      // Loaded items follow the events, which the page may be ahead of or behind.
      const loaded = new Set(entry.items.map(({ seq }) => seq));
      const items = page.items.filter(({ seq }) => !loaded.has(seq));
      this.store.setState({ entries: withPage(entries, { ...page, turns: [entry.turn], items }) });
    }, report);
  }

  /** Loads the part of the conversation that has an item, in place of any other. */
  async reach(item: string, { position, seq }: Cursor): Promise<void> {
    const mine = ++this.reaching;
    const entry = this.store.getState().entries.find(({ turn }) => turn.position === position);
    if (entry?.items.some(({ id }) => id === item)) return;
    if (entry) {
      this.skimmed.add(entry.turn.id);
      return this.fillIn(entry.turn);
    }
    try {
      const page = await api.Conversations.Read({ conversation: this.id, after: { position, seq: seq - 1 } });
      if (mine !== this.reaching) return;
      this.store.setState({ entries: withPage([], page), earlier: page.first, later: page.last });
    } catch (thrown) {
      report(thrown);
    }
  }

  /** The steps of work are folded away, so reading back skips to its message. */
  private skippingSteps(cursor: Cursor): Cursor {
    const turn = this.store.getState().entries[0]?.turn;
    if (!turn || !isWork(turn) || turn.position !== cursor.position || cursor.seq <= 1) return cursor;
    this.skimmed.add(turn.id);
    return { ...cursor, seq: 1 };
  }

  /** Reads one more page in a direction, if there is one. */
  async readOn(direction: "earlier" | "later"): Promise<void> {
    const cursor = this.store.getState()[direction];
    if (!cursor || this.paging) return;
    this.paging = true;
    const last = this.store.getState().entries.at(-1)?.turn;
    // Folded steps take no room, so there must be many to fill the view.
    const onward = last && isWork(last) ? 100 : undefined;
    try {
      const page = await api.Conversations.Read({
        conversation: this.id,
        ...(direction === "earlier" ? { before: this.skippingSteps(cursor) } : { after: cursor, limit: onward }),
      });
      const now = this.store.getState();
      if (now[direction] !== cursor) return;
      const entries = withPage(now.entries, page);
      if (direction === "later") {
        this.store.setState(keepLatest({ ...now, entries, later: page.hasLater ? page.last : cursor }));
        if (!page.hasLater) await this.watch();
      } else {
        const dropped = entries[maxTurns];
        this.store.setState({
          entries: entries.slice(0, maxTurns),
          earlier: page.hasEarlier ? page.first : undefined,
          later: dropped ? { position: dropped.turn.position, seq: -1 } : now.later,
        });
      }
    } catch (thrown) {
      report(thrown);
    } finally {
      this.paging = false;
    }
  }
}

addEventListener("focus", () => {
  for (const follower of followers.values()) follower.markRead();
});
listen({
  reload() {
    for (const follower of followers.values()) follower.watch();
  },
  events(events) {
    for (const [id, follower] of followers) follower.receive(events.filter(({ conversation }) => conversation === id));
  },
});
