import {
  Archive,
  ArchiveRestore,
  FileDiff,
  PanelLeft,
  PanelRight,
  Search,
  Share2,
  SquarePen,
  Star,
  TextSearch,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAgentName } from "../agents/roster";
import { startFinding } from "../search/sought";
import { ConversationMenu } from "../sidebar/ConversationMenu";
import { toggleArchived, toggleStar } from "../sidebar/conversations";
import { useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import {
  openConversation,
  openDialog,
  showChanges,
  showPalette,
  showPanel,
  showSidebar,
  useNavigation,
} from "./navigation";

const titles = {
  agents: "agents.title",
  inbox: "approval.inbox",
  usage: "usage.title",
  workflows: "workflows.title",
} as const;

export function Header({ sidebarDocked }: { sidebarDocked: boolean }) {
  const { t } = useTranslation();
  const conversation = useTimeline((timeline) => timeline.conversation);
  const screen = useNavigation((navigation) => navigation.screen);
  const tab = useNavigation(({ panel }) => panel?.tab);
  const changes = tab === "changes";
  const agent = useAgentName(conversation?.agent);
  return (
    <header
      className={`@container flex h-11 shrink-0 items-center gap-0.5 border-b px-2 ${conversation || screen !== "chat" ? "" : "border-transparent"}`}
    >
      <IconButton
        icon={PanelLeft}
        label={t(sidebarDocked ? "sidebar.hide" : "sidebar.show")}
        onClick={() => showSidebar(!sidebarDocked)}
      />
      <IconButton icon={Search} label={t("shortcuts.search")} onClick={() => showPalette(true)} />
      {!sidebarDocked && <IconButton icon={SquarePen} label={t("sidebar.new")} onClick={() => openConversation("")} />}
      {screen !== "chat" && <h1 className="px-1.5 font-medium">{t(titles[screen])}</h1>}
      {conversation && (
        <>
          <span
            data-agent-name
            className="max-w-[25%] truncate @max-xl:hidden pl-1.5 text-muted after:pl-1.5 after:content-['/']"
          >
            {agent}
          </span>
          <h1 className="min-w-0 flex-1 truncate px-1.5 font-medium">{conversation.title}</h1>
          <IconButton
            icon={Share2}
            label={t("share.title")}
            onClick={() => openDialog({ name: "share", conversation })}
          />
          <IconButton icon={TextSearch} label={t("shortcuts.find")} onClick={startFinding} />
          {conversation.workspace.path && (
            <IconButton
              icon={FileDiff}
              label={t("changes.title")}
              aria-expanded={changes}
              onClick={() => showChanges(changes ? undefined : {})}
            />
          )}
          <IconButton
            icon={Star}
            label={t(conversation.starred ? "conversation.unstar" : "conversation.star")}
            className={`@max-xl:hidden ${conversation.starred ? "*:fill-accent *:stroke-accent" : ""}`}
            onClick={() => toggleStar(conversation)}
          />
          <IconButton
            icon={conversation.archived ? ArchiveRestore : Archive}
            label={t(conversation.archived ? "conversation.unarchive" : "conversation.archive")}
            className="@max-xl:hidden"
            onClick={() => toggleArchived(conversation)}
          />
          <ConversationMenu conversation={conversation} />
          {(conversation.task || conversation.leads) && (
            <IconButton
              icon={PanelRight}
              label={t(tab ? "panel.close" : "panel.open")}
              onClick={() => showPanel(tab ? undefined : { tab: conversation.task ? "plan" : "agents" })}
            />
          )}
        </>
      )}
    </header>
  );
}
