import { Archive, ArchiveRestore, FolderInput, FolderOutput, Pencil, Star, StarOff, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { MoreMenu } from "../ui/MoreMenu";
import { moveToFolder, toggleArchived, toggleStar, useConversations } from "./conversations";

interface Props {
  conversation: Conversation;
  className?: string;
  tabIndex?: number;
}

export function ConversationMenu({ conversation, ...placing }: Props) {
  const { t } = useTranslation();
  const folders = useConversations((list) => list.folders);
  const { id, starred, archived } = conversation;
  const moves = folders.map((folder) =>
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
        ...moves,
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
