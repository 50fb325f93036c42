import type { Item, Page, RuntimeEvent, Turn } from "../api/api.gen";

/** A turn with those of its items that are loaded. An entry that has not changed keeps its identity. */
export interface Entry {
  turn: Turn;
  items: Item[];
}

function withItems(entry: Entry, items: Item[]): Entry {
  const replaced = new Set(items.map(({ seq }) => seq));
  const kept = entry.items.filter(({ seq }) => !replaced.has(seq));
  return { turn: entry.turn, items: [...kept, ...items].sort((a, b) => a.seq - b.seq) };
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
  const grown = last.items
    .filter(({ id }) => id === event.item)
    .map((item) => ({ ...item, text: item.text + event.text }));
  return entries.with(-1, withItems(last, event.items ?? grown));
}

/** The reply as it is stored, for copying. */
export function answerOf({ items }: Entry): string {
  return items
    .filter(({ kind }) => kind === "assistant")
    .map(({ text }) => text)
    .filter(Boolean)
    .join("\n\n");
}
