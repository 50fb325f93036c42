import { t } from "i18next";
import { create } from "zustand";
import { api } from "../api/api";
import type { Conversation } from "../api/api.gen";
import { listen } from "../api/connection";
import { openConversation, useNavigation } from "../app/navigation";
import { report, showToast } from "../ui/toasts";

interface ConversationList {
  filter: string;
  archived: boolean;
  /** Undefined until the first page has come. */
  rows?: Conversation[];
  next: string;
}

export const useConversations = create<ConversationList>(() => ({ filter: "", archived: false, next: "" }));

let loading = false;
let stale = false;

/** Fetches the rows again, so that their order and the filter stay the runtime's alone. */
async function refresh(): Promise<void> {
  stale = true;
  if (loading) return;
  loading = true;
  while (stale) {
    stale = false;
    await load([], "", useConversations.getState().rows?.length ?? 0);
  }
  loading = false;
}

async function load(rows: Conversation[], after: string, atLeast: number): Promise<void> {
  const { filter, archived } = useConversations.getState();
  try {
    let next = after;
    let all = rows;
    do {
      const page = await api.Conversations.List({ filter, archived, after: next });
      all = all.concat(page.conversations);
      next = page.next;
    } while (next && all.length < atLeast);
    const now = useConversations.getState();
    if (now.filter === filter && now.archived === archived) useConversations.setState({ rows: all, next });
  } catch (thrown) {
    report(thrown);
  }
}

export async function loadMore(): Promise<void> {
  const { rows, next } = useConversations.getState();
  if (loading || !rows || !next) return;
  loading = true;
  await load(rows, next, 0);
  loading = false;
  if (stale) refresh();
}

export function showConversations(which: Partial<Pick<ConversationList, "filter" | "archived">>): void {
  useConversations.setState(({ rows }) => ({ ...which, next: "", rows: rows?.slice(0, 50) }));
  refresh();
}

listen({
  reload: refresh,
  events: (events) => events.some(({ type }) => type === "conversation" || type === "deleted") && refresh(),
});

export function openNeighbour(step: number): void {
  const { rows = [] } = useConversations.getState();
  const at = rows.findIndex(({ id }) => id === useNavigation.getState().conversation);
  const neighbour = rows[at + step];
  if (neighbour) openConversation(neighbour.id);
}

export function toggleStar({ id, starred }: Conversation): void {
  api.Conversations.Change({ id, starred: !starred }).catch(report);
}

export function toggleArchived({ id, archived, title }: Conversation): void {
  const set = (to: boolean) => api.Conversations.Change({ id, archived: to });
  set(!archived).then(
    () =>
      showToast({
        text: t(archived ? "conversation.unarchived" : "conversation.archived", { title }),
        undo: () => set(archived).catch(report),
      }),
    report,
  );
}
