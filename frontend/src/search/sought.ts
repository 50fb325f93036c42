import { create } from "zustand";
import type { Cursor } from "../api/api.gen";
import { focusComposer, focusOn, useNavigation } from "../app/navigation";

/** One match: the nth in its item. */
export interface Target {
  item: string;
  place: Cursor;
  nth: number;
}

/** What is coloured in a conversation. */
interface Sought {
  conversation?: string;
  text?: string;
  /** Set while the find bar is open, whose text matches inside words too. */
  finding?: boolean;
  target?: Target;
}

export const useSought = create<Sought>(() => ({}));

export function seek(sought: Sought): void {
  useSought.setState(sought, true);
}

useNavigation.subscribe((now, before) => now.conversation !== before.conversation && seek({}));

/** Opens the find bar, with the words that are selected or were last coloured. */
export function startFinding(): void {
  const selected = getSelection()?.toString().trim();
  const { text } = useSought.getState();
  const { conversation } = useNavigation.getState();
  useSought.setState({ conversation, finding: true, text: selected && selected.length < 100 ? selected : text });
  focusOn("[data-find]");
}

export function stopFinding(): void {
  seek({});
  focusComposer();
}

/** Whether an item has the current match, and so must be unfolded. */
export function useIsTarget(item: string): boolean {
  return useSought(({ target }) => target?.item === item);
}
