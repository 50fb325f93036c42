import { Archive, ArchiveRestore, Ellipsis, Pencil, Star, StarOff, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { IconButton } from "../ui/Button";
import { later } from "../ui/later";
import { toggleArchived, toggleStar } from "./conversations";

const Menu = later(async () => (await import("../ui/Menu")).Menu);

interface Props {
  conversation: Conversation;
  className?: string;
  tabIndex?: number;
}

export function ConversationMenu({ conversation, className = "", tabIndex }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const { starred, archived } = conversation;
  return (
    <span className={`relative flex ${className}`}>
      <IconButton
        ref={button}
        icon={Ellipsis}
        label={t("conversation.more")}
        tabIndex={tabIndex}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {open && (
        <Menu
          label={conversation.title}
          onClose={() => {
            setOpen(false);
            button.current?.focus();
          }}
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
            {
              icon: Trash2,
              label: t("conversation.delete"),
              danger: true,
              run: () => openDialog({ name: "delete", conversation }),
            },
          ]}
        />
      )}
    </span>
  );
}
