import { t } from "i18next";
import { create } from "zustand";
import { api } from "../api/api";
import type { Conversation, Group, Groups } from "../api/api.gen";
import { listen } from "../api/connection";
import { openDialog } from "../app/navigation";
import { report } from "../ui/toasts";

export const useGroups = create<Groups>(() => ({ groups: [], members: [] }));

let latest = 0;

async function load(): Promise<void> {
  const mine = ++latest;
  const loaded = await api.Groups.List();
  if (mine === latest) useGroups.setState(loaded, true);
}

const reload = () => load().catch(report);
listen({
  reload,
  events(events) {
    const known = (id: string | undefined) => useGroups.getState().members.some((member) => member.id === id);
    const changed = events.some(
      ({ type, conversation, summary }) =>
        type === "groups" ||
        type === "folders" ||
        ((summary || type === "deleted") && (known(conversation) || known(summary?.parent))),
    );
    if (changed) reload();
  },
});

export const groupOf = (groups: Group[], id: string) => groups.find(({ members }) => members.includes(id));

/** Those that are not archived, in the group's order. */
export function membersOf(group: Group, all: Conversation[]): Conversation[] {
  return group.members.flatMap((id) => all.find((one) => one.id === id && !one.archived) ?? []);
}

export function changeGroup(group: Group, change: Partial<Group>): void {
  api.Groups.Save({ ...group, ...change }).catch(report);
}

export function takeOut(group: Group, id: string): void {
  changeGroup(group, { members: group.members.filter((other) => other !== id) });
}

/** Puts a conversation at another's place in a group, or with none at its end. */
export function placeIn(group: Group, id: string, at = group.members.length): void {
  changeGroup(group, { members: group.members.filter((other) => other !== id).toSpliced(at, 0, id) });
}

/** Asks for a group's new name, or with no id for that of a new one. */
export function nameGroup(group: Group, done?: () => void): void {
  openDialog({
    name: "text",
    title: t(group.id ? "conversation.rename" : "groups.add"),
    label: t("agents.name"),
    value: group.name,
    act: (name) => api.Groups.Save({ ...group, name }).then(done),
  });
}
