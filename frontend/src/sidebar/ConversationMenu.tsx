import {
  Archive,
  ArchiveRestore,
  ArrowDown,
  ArrowUp,
  FileCode,
  FileJson,
  FileText,
  FolderInput,
  FolderOutput,
  GitFork,
  GitMerge,
  Pencil,
  Share2,
  SquareCheck,
  Star,
  StarOff,
  Trash2,
  Ungroup,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { groupOf, placeIn, takeOut, useGroups } from "../groups/groups";
import { fork } from "../timeline/open";
import { MoreMenu } from "../ui/MoreMenu";
import { moveToFolder, toggleArchived, toggleStar, useConversations } from "./conversations";
import { exportAs } from "./exporting";
import { toggleSelected } from "./selection";

interface Props {
  conversation: Conversation;
  className?: string;
  tabIndex?: number;
}

export function ConversationMenu({ conversation, ...placing }: Props) {
  const { t } = useTranslation();
  const folders = useConversations((list) => list.folders);
  const { id, starred, archived } = conversation;
  const group = useGroups(({ groups }) => groupOf(groups, id));
  const { project, branch } = conversation.workspace;
  const at = group?.members.indexOf(id) ?? 0;
  const grouping = [
    { icon: SquareCheck, label: t("groups.select"), run: () => toggleSelected(conversation) },
    ...(group
      ? [
          { icon: ArrowUp, label: t("agents.earlier"), run: () => placeIn(group, id, Math.max(at - 1, 0)) },
          { icon: ArrowDown, label: t("agents.later"), run: () => placeIn(group, id, at + 1) },
          { icon: Ungroup, label: t("folders.takeOut", { name: group.name }), run: () => takeOut(group, id) },
        ]
      : []),
  ];
  const moves = (group || conversation.parent ? [] : folders).map((folder) =>
    folder.id === conversation.folder
      ? { icon: FolderOutput, label: t("folders.takeOut", { ...folder }), run: () => moveToFolder(id, "") }
      : { icon: FolderInput, label: t("folders.moveTo", { ...folder }), run: () => moveToFolder(id, folder.id) },
  );
  return (
    <MoreMenu
      {...placing}
      label={conversation.title}
      items={[
        { icon: Pencil, label: t("conversation.rename"), run: () => openDialog({ name: "rename", conversation }) },
        {
          icon: starred ? StarOff : Star,
          label: t(starred ? "conversation.unstar" : "conversation.star"),
          run: () => toggleStar(conversation),
        },
        {
          icon: archived ? ArchiveRestore : Archive,
          label: t(archived ? "conversation.unarchive" : "conversation.archive"),
          run: () => toggleArchived(conversation),
        },
        { icon: GitFork, label: t("fork.title"), run: () => fork({ conversation: id }) },
        ...grouping,
        ...(project && branch
          ? [
              {
                icon: GitMerge,
                label: t("worktree.manage"),
                run: () => openDialog({ name: "worktree", project, branch }),
              },
            ]
          : []),
        ...moves,
        { icon: Share2, label: t("share.title"), run: () => openDialog({ name: "share", conversation }) },
        { icon: FileText, label: t("exporting.md"), run: () => exportAs(conversation, "md") },
        { icon: FileCode, label: t("exporting.html"), run: () => exportAs(conversation, "html") },
        { icon: FileJson, label: t("exporting.json"), run: () => exportAs(conversation, "json") },
        {
          icon: Trash2,
          label: t("conversation.delete"),
          danger: true,
          run: () => openDialog({ name: "delete", conversation }),
        },
      ]}
    />
  );
}
