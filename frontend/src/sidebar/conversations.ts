import { t } from "i18next";
import { create } from "zustand";
import { useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Conversation, Folder, Groups } from "../api/api.gen";
import { listen } from "../api/connection";
import { openConversation, openDialog, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { useGroups } from "../groups/groups";
import { report, showToast } from "../ui/toasts";
import { type Line, linesOf, type Section } from "./lines";

interface ConversationList {
  filter: string;
  archived: boolean;
  folders: Folder[];
  /** None while there is a filter, or in the archive, where all are in one list. */
  sections: Section[];
  /** Those of no section, undefined until the first page has come, and what they have delegated. */
  rows?: Conversation[];
  below: Conversation[];
  next: string;
}

export const useConversations = create<ConversationList>(() => ({
  filter: "",
  archived: false,
  next: "",
  folders: [],
  below: [],
  sections: [],
}));

let loading = false;
let stale = false;

/** Fetches the rows again, so that their order and the filter stay the runtime's alone. */
async function refresh(): Promise<void> {
  stale = true;
  if (loading) return;
  loading = true;
  while (stale) {
    stale = false;
    await Promise.all([load([], "", useConversations.getState().rows?.length ?? 0), loadSections().catch(report)]);
  }
  loading = false;
}

/** How many of a section's conversations show at first, and how many more at each click. */
const sectionPage = 12;
const sectionSizes = new Map<string, number>();

async function loadSections(): Promise<void> {
  const { filter, archived } = useConversations.getState();
  const folders = await api.Folders.List();
  const projects = useRoster.getState().roster?.projects ?? [];
  const sections = await Promise.all(
    (filter || archived ? [] : [...folders, ...projects]).map(async ({ id, name }, at) => ({
      ...{ id, name, isFolder: at < folders.length },
      ...(await api.Conversations.List({ group: id, limit: sectionSizes.get(id) ?? sectionPage })),
    })),
  );
  const now = useConversations.getState();
  if (now.filter === filter && now.archived === archived) useConversations.setState({ folders, sections });
}

export function showMoreOf({ id, conversations }: Section): void {
  sectionSizes.set(id, 2 * conversations.length);
  refresh();
}

async function load(rows: Conversation[], after: string, atLeast: number): Promise<void> {
  const { filter, archived } = useConversations.getState();
  try {
    let next = after;
    let all = rows;
    let below = after ? useConversations.getState().below : [];
    do {
      const page = await api.Conversations.List({
        filter,
        archived,
        after: next,
        group: filter || archived ? undefined : "",
      });
      all = all.concat(page.conversations);
      below = below.concat(page.below ?? []);
      next = page.next;
    } while (next && all.length < atLeast);
    const now = useConversations.getState();
    if (now.filter === filter && now.archived === archived) useConversations.setState({ rows: all, below, next });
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
  useConversations.setState(({ rows }) => ({ ...which, next: "", sections: [], rows: rows?.slice(0, 50) }));
  refresh();
}

/** An import adds conversations faster than anyone reads, and fetching the rows for each would slow it. */
const importPause = 700;
let afterImported: number | undefined;

listen({
  reload: refresh,
  events(events) {
    const changes = events.filter(({ type }) => type === "conversation" || type === "deleted" || type === "folders");
    if (changes.some(({ summary }) => Date.now() - (summary?.importedAt ?? 0) > importPause)) refresh();
    else if (changes.length && afterImported === undefined) {
      refresh();
      afterImported = setTimeout(() => {
        afterImported = undefined;
        refresh();
      }, importPause);
    }
  },
});
const projectsOf = ({ roster }: ReturnType<typeof useRoster.getState>) =>
  (roster?.projects ?? []).map(({ id, name }) => id + name).join();
useRoster.subscribe((now, before) => projectsOf(now) !== projectsOf(before) && refresh());

/** A filtered or archived list is flat. */
export function linesIn(list: ConversationList, groups: Groups, collapsed: string[]): Line[] {
  const { sections, rows: conversations = [], below, next, filter, archived } = list;
  return linesOf(
    sections,
    { conversations, below, next },
    filter || archived ? { groups: [], members: [] } : groups,
    collapsed,
  );
}

export function neighbour(step: number): Conversation | undefined {
  const rows = linesIn(useConversations.getState(), useGroups.getState(), usePreferences.getState().collapsed).flatMap(
    (line) => (line.kind === "conversation" ? [line.row] : []),
  );
  const at = rows.findIndex(({ id }) => id === useNavigation.getState().conversation);
  return rows[at + step];
}

export function openNeighbour(step: number): void {
  const row = neighbour(step);
  if (row) openConversation(row.id);
}

export function toggleStar({ id, starred }: Conversation): void {
  api.Conversations.Change({ id, starred: !starred }).catch(report);
}

export function setArchived(rows: Conversation[], archived: boolean, text: string): void {
  const set = (to: boolean) => Promise.all(rows.map(({ id }) => api.Conversations.Change({ id, archived: to })));
  set(archived).then(() => showToast({ text, undo: () => set(!archived).catch(report) }), report);
}

export function toggleArchived(row: Conversation): void {
  setArchived(
    [row],
    !row.archived,
    t(row.archived ? "conversation.unarchived" : "conversation.archived", { title: row.title }),
  );
}

export function moveToFolder(id: string, folder: string): void {
  api.Conversations.Change({ id, folder }).catch(report);
}

/** Asks for a folder's new name, or with no id for that of a new one. */
export function nameFolder({ id, name }: Folder): void {
  const act = (text: string) => api.Folders.Save({ id, name: text });
  openDialog({
    name: "text",
    title: t(id ? "conversation.rename" : "folders.add"),
    label: t("agents.name"),
    value: name,
    act,
  });
}
