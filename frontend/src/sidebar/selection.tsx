import { Archive, Layers, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import type { Conversation } from "../api/api.gen";
import { nameGroup } from "../groups/groups";
import { Button, IconButton } from "../ui/Button";
import { setArchived } from "./conversations";

export const useSelection = create<Conversation[]>(() => []);

export const select = (rows: Conversation[]) => useSelection.setState(rows, true);

export function toggleSelected(row: Conversation): void {
  const others = useSelection.getState().filter(({ id }) => id !== row.id);
  select(others.length < useSelection.getState().length ? others : [...others, row]);
}

export function groupSelected(): void {
  const rows = useSelection.getState();
  const name = [...(rows[0]?.title ?? "")].slice(0, 50).join("");
  nameGroup({ id: "", name, members: rows.map(({ id }) => id), folder: rows[0]?.folder }, () => select([]));
}

export function SelectionBar() {
  const { t } = useTranslation();
  const rows = useSelection();
  if (!rows.length) return null;
  function archive() {
    setArchived(rows, true, t("groups.archived", { count: rows.length }));
    select([]);
  }
  return (
    <div className="mx-2 mt-1 flex items-center gap-0.5 rounded-lg bg-accent-soft py-1 pr-1 pl-2.5">
      <span role="status" className="flex-1 truncate text-xs">
        {t("groups.selected", { count: rows.length })}
      </span>
      <Button className="h-7! px-2!" onClick={groupSelected}>
        <Layers className="size-3.5" />
        {t("groups.add")}
      </Button>
      <IconButton icon={Archive} label={t("groups.archive")} onClick={archive} />
      <IconButton icon={X} label={t("groups.unselect")} onClick={() => select([])} />
    </div>
  );
}
