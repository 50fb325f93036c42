import { Bot, ChartColumn, FolderPlus, Funnel, Import, Inbox, Keyboard, Plus, Search, Settings } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { openConversation, openDialog, openScreen, useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { usePending } from "../approvals/pending";
import { useGroups } from "../groups/groups";
import { openImport } from "../history/open";
import { useAdmin } from "../people/me";
import { IconButton } from "../ui/Button";
import { isComposing } from "../ui/keyboard";
import { later } from "../ui/later";
import { MoreMenu } from "../ui/MoreMenu";
import { linesIn, nameFolder, showConversations, useConversations } from "./conversations";
import { SelectionBar } from "./selection";

const Rows = later(async () => (await import("./Rows")).Rows);

export function Sidebar() {
  const { t } = useTranslation();
  const admin = useAdmin();
  const list = useConversations();
  const { filter, archived, rows } = list;
  const groups = useGroups();
  const collapsed = usePreferences((preferences) => preferences.collapsed);
  const lines = useMemo(() => list.rows && linesIn(list, groups, collapsed), [list, groups, collapsed]);
  const waiting = usePending(({ cards }) => cards.length);
  const screen = useNavigation((navigation) => navigation.screen);
  const place = (name: "agents" | "inbox") => ({
    "aria-current": screen === name || undefined,
    className: screen === name ? "bg-selected text-ink!" : "",
    onClick: () => openScreen(name),
  });
  return (
    <nav aria-label={t("sidebar.title")} className="flex w-66 max-w-[85vw] shrink-0 flex-col border-r bg-panel">
      <div className="flex h-11 shrink-0 items-center gap-1 px-2">
        <div className="relative flex-1">
          <Search className="pointer-events-none absolute top-1.5 left-2 text-muted" />
          <input
            data-filter
            value={filter}
            aria-label={t("sidebar.filter")}
            placeholder={t("sidebar.filter")}
            spellCheck={false}
            className="h-7 w-full rounded-md bg-hover pr-2 pl-7.5"
            onChange={(event) => showConversations({ filter: event.target.value })}
            onKeyDown={(event) => {
              if (isComposing(event.nativeEvent)) return;
              if (event.key === "Escape") showConversations({ filter: "" });
              if (event.key === "Enter" && rows?.[0]) {
                event.preventDefault();
                openConversation(rows[0].id);
              }
            }}
          />
        </div>
        <IconButton
          icon={Funnel}
          label={t(archived ? "sidebar.showActive" : "sidebar.showArchived")}
          className={archived ? "bg-accent-soft text-accent!" : ""}
          onClick={() => showConversations({ archived: !archived })}
        />
        <IconButton icon={FolderPlus} label={t("folders.add")} onClick={() => nameFolder({ id: "", name: "" })} />
      </div>
      {archived && <h2 className="px-4 pb-1 font-medium text-accent text-xs">{t("sidebar.archived")}</h2>}
      <div className="min-h-0 flex-1">
        {lines?.length === 0 && (
          <p className="px-4 py-3 text-muted">
            {t(filter ? "sidebar.noMatch" : archived ? "sidebar.noArchived" : "sidebar.empty")}
          </p>
        )}
        {!!lines?.length && <Rows key={`${archived} ${filter}`} lines={lines} />}
      </div>
      <SelectionBar />
      <div className="flex shrink-0 items-center gap-0.5 py-3 pr-3 pl-2">
        <IconButton icon={Bot} label={t("agents.title")} {...place("agents")} />
        <span className="relative flex">
          <IconButton
            icon={Inbox}
            label={waiting ? t("approval.inboxCount", { count: waiting }) : t("approval.inbox")}
            {...place("inbox")}
          />
          {waiting > 0 && (
            <span
              aria-hidden
              className="pointer-events-none absolute -top-1.5 -right-1.5 min-w-4 rounded-full bg-warning px-1 text-center font-semibold text-[0.6875rem]/4 text-page"
            >
              {waiting}
            </span>
          )}
        </span>
        <IconButton
          icon={Settings}
          label={t("settings.title")}
          onClick={() => openDialog({ name: "settings", tab: "general" })}
        />
        <IconButton icon={Keyboard} label={t("shortcuts.title")} onClick={() => openDialog({ name: "shortcuts" })} />
        <MoreMenu
          name={t("history.sidebarMenu")}
          label={t("history.sidebarMenu")}
          items={[
            { icon: ChartColumn, label: t("usage.title"), run: () => openScreen("usage") },
            ...(admin ? [{ icon: Import, label: t("history.open"), run: () => openImport() }] : []),
          ]}
        />
        <IconButton
          icon={Plus}
          look="primary"
          label={t("sidebar.new")}
          className="ml-auto size-9! rounded-full! *:size-5"
          onClick={() => openConversation("")}
        />
      </div>
    </nav>
  );
}
