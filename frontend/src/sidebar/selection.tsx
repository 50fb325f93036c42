import { Archive, ArchiveRestore, Layers, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import type { Conversation } from "../api/api.gen";
import { listen } from "../api/connection";
import { nameGroup } from "../groups/groups";
import { Button, IconButton } from "../ui/Button";
import { MoreMenu } from "../ui/MoreMenu";
import { setArchived } from "./conversations";

export const useSelection = create<Conversation[]>(() => []);

export const select = (rows: Conversation[]) => useSelection.setState(rows, true);

export function toggleSelected(row: Conversation): void {
  const others = useSelection.getState().filter(({ id }) => id !== row.id);
  select(others.length < useSelection.getState().length ? others : [...others, row]);
}

function groupSelected(): void {
  const rows = useSelection.getState();
  const name = [...(rows[0]?.title ?? "")].slice(0, 50).join("");
  nameGroup({ id: "", name, members: rows.map(({ id }) => id), folder: rows[0]?.folder }, () => select([]));
}

listen({
  events(events) {
    for (const { type, conversation, summary } of events) {
      const rows = useSelection.getState();
      if ((summary || type === "deleted") && rows.some(({ id }) => id === conversation))
        select(rows.flatMap((row) => (row.id === conversation ? (summary ?? []) : row)));
    }
  },
});

/** Archives the selected rows, or takes them out of the archive if all are in it. */
function useArchiving() {
  const { t } = useTranslation();
  const all = useSelection();
  const restores = all.every(({ archived }) => archived);
  const rows = all.filter(({ archived }) => archived === restores);
  const count = rows.length;
  return {
    icon: restores ? ArchiveRestore : Archive,
    label: t(restores ? "archive.restoreSelected" : "archive.selected", { count }),
    run() {
      setArchived(rows, !restores, t(restores ? "archive.restored" : "groups.archived", { count }));
      select([]);
    },
  };
}

/** The menu of a selected row, which is for all of them. */
export function SelectionMenu(placing: { className?: string; tabIndex?: number }) {
  const { t } = useTranslation();
  const count = useSelection((rows) => rows.length);
  const items = [
    useArchiving(),
    { icon: Layers, label: t("groups.add"), run: groupSelected },
    { icon: X, label: t("groups.unselect"), run: () => select([]) },
  ];
  return <MoreMenu {...placing} label={t("groups.selected", { count })} items={items} />;
}

export function SelectionBar() {
  const { t } = useTranslation();
  const rows = useSelection();
  const { icon, label, run } = useArchiving();
  if (!rows.length) return null;
  return (
    <div className="mx-2 mt-1 flex items-center gap-0.5 rounded-lg bg-accent-soft py-1 pr-1 pl-2.5">
      <span role="status" className="flex-1 truncate text-xs">
        {t("groups.selected", { count: rows.length })}
      </span>
      <Button className="h-7! px-2!" onClick={groupSelected}>
        <Layers className="size-3.5" />
        {t("groups.add")}
      </Button>
      <IconButton icon={icon} label={label} onClick={run} />
      <IconButton icon={X} label={t("groups.unselect")} onClick={() => select([])} />
    </div>
  );
}
