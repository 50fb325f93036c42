import type { Conversation, Listing } from "../api/api.gen";

/** A folder or a project, with as many of its conversations as are loaded. */
export interface Group extends Listing {
  id: string;
  name: string;
  isFolder: boolean;
}

/** One line of the sidebar. A conversation's group is the folder or project that a drop on it goes to. */
export type Line = { key: string } & (
  | { kind: "conversation"; row: Conversation; depth: number; group?: Group }
  | { kind: "group"; group: Group; collapsed: boolean }
  | { kind: "worktree"; group: Group; branch: string }
  | { kind: "more"; group: Group }
);

export function linesOf(groups: Group[], ungrouped: Conversation[], collapsedIds: string[]): Line[] {
  const lineOf =
    (depth: number, group?: Group) =>
    (row: Conversation): Line => ({ key: row.id, kind: "conversation", row, depth, group });
  const lines: Line[] = [];
  for (const group of groups) {
    if (!group.isFolder && !group.conversations.length) continue;
    const collapsed = collapsedIds.includes(group.id);
    lines.push({ key: group.id, kind: "group", group, collapsed });
    if (collapsed) continue;
    const branchOf = ({ workspace }: Conversation) => (group.isFolder ? "" : (workspace.branch ?? ""));
    for (const branch of new Set(["", ...group.conversations.map(branchOf)])) {
      if (branch) lines.push({ key: `${group.id} ${branch}`, kind: "worktree", group, branch });
      lines.push(...group.conversations.filter((row) => branchOf(row) === branch).map(lineOf(branch ? 2 : 1, group)));
    }
    if (group.next) lines.push({ key: `${group.id}+`, kind: "more", group });
  }
  return lines.concat(ungrouped.map(lineOf(0)));
}
