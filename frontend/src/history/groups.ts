import type { Finding } from "../api/api.gen";

export interface Group {
  folder: string;
  members: Finding[];
}

export const importable = ({ cause }: Finding) => !cause;

export function groupsOf(findings: Finding[], first: string | undefined): Group[] {
  const groups = new Map<string, Group>();
  // What is new must not be lost among what is there already.
  const rank = (f: Finding) =>
    (first && f.project !== first ? 3 : 0) + (importable(f) ? 0 : f.outcome === "there" ? 2 : 1);
  const ordered = findings.toSorted((a, b) => rank(a) - rank(b));
  for (const finding of ordered) {
    const { folder = "" } = finding;
    const group = groups.get(folder) ?? { folder, members: [] };
    groups.set(folder, group);
    group.members.push(finding);
  }
  return [...groups.values()];
}
