import { Archive, ArchiveRestore, PanelLeft, SquarePen, Star } from "lucide-react";
import { useTranslation } from "react-i18next";
import { ConversationMenu } from "../sidebar/ConversationMenu";
import { toggleArchived, toggleStar } from "../sidebar/conversations";
import { useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import { openConversation, showSidebar } from "./navigation";

export function Header({ sidebarDocked }: { sidebarDocked: boolean }) {
  const { t } = useTranslation();
  const conversation = useTimeline((timeline) => timeline.conversation);
  return (
    <header
      className={`flex h-11 shrink-0 items-center gap-0.5 border-b px-2 ${conversation ? "" : "border-transparent"}`}
    >
      <IconButton
        icon={PanelLeft}
        label={t(sidebarDocked ? "sidebar.hide" : "sidebar.show")}
        onClick={() => showSidebar(!sidebarDocked)}
      />
      {!sidebarDocked && <IconButton icon={SquarePen} label={t("sidebar.new")} onClick={() => openConversation("")} />}
      {conversation && (
        <>
          <h1 className="min-w-0 flex-1 truncate px-1.5 font-medium">{conversation.title}</h1>
          <IconButton
            icon={Star}
            label={t(conversation.starred ? "conversation.unstar" : "conversation.star")}
            className={conversation.starred ? "*:fill-accent *:stroke-accent" : ""}
            onClick={() => toggleStar(conversation)}
          />
          <IconButton
            icon={conversation.archived ? ArchiveRestore : Archive}
            label={t(conversation.archived ? "conversation.unarchive" : "conversation.archive")}
            onClick={() => toggleArchived(conversation)}
          />
          <ConversationMenu conversation={conversation} />
        </>
      )}
    </header>
  );
}
