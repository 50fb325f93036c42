import type { Item, Page, RuntimeEvent, Turn } from "../api/api.gen";

/** A turn with those of its items that are loaded. An entry that has not changed keeps its identity. */
export interface Entry {
  turn: Turn;
  items: Item[];
}

function withItems(entry: Entry, items: Item[]): Entry {
  // Changes come at the end of what may be thousands, so only the end is merged.
  const lowest = items.reduce((low, { seq }) => Math.min(low, seq), Infinity);
  const from = entry.items.findLastIndex(({ seq }) => seq < lowest) + 1;
  const end = new Map([...entry.items.slice(from), ...items].map((item) => [item.seq, item]));
  return {
    turn: entry.turn,
    items: entry.items.slice(0, from).concat([...end.values()].sort((a, b) => a.seq - b.seq)),
  };
}

function withTurn(entries: Entry[], turn: Turn, items: Item[]): Entry[] {
  const old = entries.find((entry) => entry.turn.id === turn.id);
  const others = entries.filter((entry) => entry.turn.position !== turn.position);
  return [...others, withItems({ turn, items: old?.items ?? [] }, items)].sort(
    (a, b) => a.turn.position - b.turn.position,
  );
}

export function withPage(entries: Entry[], page: Page): Entry[] {
  return page.turns.reduce(
    (all, turn) =>
      withTurn(
        all,
        turn,
        page.items.filter((item) => item.turn === turn.id),
      ),
    entries,
  );
}

/** Applies a timeline event. Items only ever change in the last turn. */
export function withEvent(entries: Entry[], event: RuntimeEvent): Entry[] {
  if (event.turn) return withTurn(entries, event.turn, event.items ?? []);
  const last = entries.at(-1);
  if (!last) return entries;
  if (event.items) return entries.with(-1, withItems(last, event.items));
  const item = last.items.findLast(({ id }) => id === event.item);
  return item ? entries.with(-1, withItems(last, [{ ...item, text: item.text + event.text }])) : entries;
}

/** Whether more came at once than anyone could read: a page of text, or a screenful of steps. */
export function isFlood(events: RuntimeEvent[]): boolean {
  const perItem = 100;
  return events.reduce((sum, { text, items }) => sum + (text?.length ?? 0) + (items?.length ?? 0) * perItem, 0) > 2000;
}

/** The reply as it is stored, for copying. */
export function answerOf({ items }: Entry): string {
  return items
    .filter(({ kind }) => kind === "assistant")
    .map(({ text }) => text)
    .filter(Boolean)
    .join("\n\n");
}
