import type { Conversation, Group, Groups, Listing } from "../api/api.gen";
import { membersOf } from "../groups/groups";
import { branchesOf } from "../team/tree";

/** A folder or a project, with as many of its conversations as are loaded. */
export interface Section extends Listing {
  id: string;
  name: string;
  isFolder: boolean;
}

/** One line of the sidebar. A drop on it goes to its group, or else to its section. */
export type Line = { key: string; section?: Section; group?: Group } & (
  | { kind: "conversation"; row: Conversation; depth: number; rails: boolean[] }
  | { kind: "group"; group: Group; depth: number; collapsed: boolean }
  | { kind: "section"; section: Section; collapsed: boolean }
  | { kind: "worktree"; section: Section; branch: string }
  | { kind: "more"; section: Section }
);

export function linesOf(
  sections: Section[],
  loose: Listing,
  { groups, members }: Groups,
  collapsedIds: string[],
): Line[] {
  const lines: Line[] = [];
  const grouped = new Set(groups.flatMap((group) => group.members));
  // The lists come one by one, so a conversation that moves can be in two for a moment.
  const seen = new Set<string>();

  function add(rows: Conversation[], below: Conversation[] = [], depth: number, section?: Section, group?: Group) {
    for (const top of rows) {
      if (grouped.has(top.id) && !group) continue;
      for (const { row, rails } of [{ row: top, rails: [] }, ...branchesOf(top.id, below)]) {
        if (seen.has(row.id) || (row !== top && (row.archived || grouped.has(row.id)))) continue;
        seen.add(row.id);
        lines.push({
          key: row.id,
          kind: "conversation",
          row,
          depth,
          rails,
          section,
          group: row === top ? group : undefined,
        });
      }
    }
  }

  function addGroups(depth: number, section?: Section) {
    for (const group of groups.filter(({ folder }) => folder === section?.id)) {
      const [rows, collapsed] = [membersOf(group, members), collapsedIds.includes(group.id)];
      if (rows.length) lines.push({ key: group.id, kind: "group", group, depth, collapsed, section });
      if (!collapsed) add(rows, members, depth + 1, section, group);
    }
  }

  for (const section of sections) {
    const rows = section.conversations.filter(({ id }) => !grouped.has(id));
    if (!section.isFolder && !rows.length && !section.next) continue;
    const collapsed = collapsedIds.includes(section.id);
    lines.push({ key: section.id, kind: "section", section, collapsed });
    if (collapsed) continue;
    addGroups(1, section);
    const branchOf = ({ workspace }: Conversation) => (section.isFolder ? "" : (workspace.branch ?? ""));
    for (const branch of new Set(["", ...rows.map(branchOf)])) {
      if (branch) lines.push({ key: `${section.id} ${branch}`, kind: "worktree", section, branch });
      add(
        rows.filter((row) => branchOf(row) === branch),
        section.below,
        branch ? 2 : 1,
        section,
      );
    }
    if (section.next) lines.push({ key: `${section.id}+`, kind: "more", section });
  }
  addGroups(0);
  add(loose.conversations, loose.below, 0);
  return lines;
}

/** Whether a line follows the last of another folder or project. */
export const startsBlock = (lines: Line[], at: number) => at > 0 && lines[at]?.section !== lines[at - 1]?.section;
