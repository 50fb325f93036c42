import { ArrowDown, ArrowUp, FolderInput, FolderOutput, Pencil, Ungroup } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Group } from "../api/api.gen";
import { useConversations } from "../sidebar/conversations";
import { MoreMenu } from "../ui/MoreMenu";
import { report, showToast } from "../ui/toasts";
import { changeGroup, membersOf, nameGroup, useGroups } from "./groups";

export function GroupMenu({ group, className }: { group: Group; className?: string }) {
  const { t } = useTranslation();
  const folders = useConversations((list) => list.folders);
  const tasks = membersOf(group, useGroups().members).filter(({ task }) => task);
  const { id, name } = group;
  const on = tasks.every(({ autoContinue }) => autoContinue);
  const move = (by: number) => () => api.Groups.Move({ id, by }).catch(report);
  const dissolve = () =>
    api.Groups.Dissolve({ id }).then(
      () => showToast({ text: t("groups.dissolved", { name }), undo: () => changeGroup(group, { id: "" }) }),
      report,
    );
  const continuing = {
    label: t("task.autoContinue"),
    checked: on,
    stays: true,
    run: () => api.Groups.SetAutoContinue({ id, on: !on }).catch(report),
  };
  return (
    <MoreMenu
      name={t("groups.menu")}
      label={name}
      className={className}
      items={[
        { icon: Pencil, label: t("conversation.rename"), run: () => nameGroup(group) },
        ...(tasks.length ? [continuing] : []),
        { icon: ArrowUp, label: t("agents.earlier"), run: move(-1) },
        { icon: ArrowDown, label: t("agents.later"), run: move(1) },
        ...folders.map((folder) =>
          folder.id === group.folder
            ? {
                icon: FolderOutput,
                label: t("folders.takeOut", { ...folder }),
                run: () => changeGroup(group, { folder: "" }),
              }
            : {
                icon: FolderInput,
                label: t("folders.moveTo", { ...folder }),
                run: () => changeGroup(group, { folder: folder.id }),
              },
        ),
        { icon: Ungroup, label: t("groups.dissolve"), run: dissolve },
      ]}
    />
  );
}
