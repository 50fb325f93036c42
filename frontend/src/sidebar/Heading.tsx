import { t } from "i18next";
import {
  Archive,
  ArrowDown,
  ArrowUp,
  ChevronRight,
  Folder,
  FolderGit2,
  GitBranch,
  GitMerge,
  Import,
  Layers,
  Pencil,
  SquarePen,
  Trash2,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Conversation } from "../api/api.gen";
import { openConversation, openDialog } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { GroupMenu } from "../groups/GroupMenu";
import { membersOf, useGroups } from "../groups/groups";
import { openImport } from "../history/open";
import { isAdmin } from "../people/me";
import { pointOut } from "../search/settings";
import { IconButton } from "../ui/Button";
import { toggled } from "../ui/fields";
import { MoreMenu, openMenuBeside } from "../ui/MoreMenu";
import { report } from "../ui/toasts";
import { workIn } from "../workspace/seat";
import { nameFolder, showMoreOf } from "./conversations";
import type { Line, Section } from "./lines";

const heading = "reveals mr-3.5 mb-px ml-2 flex h-8 items-center rounded-md pr-1 text-muted hover:bg-hover";

const collapse = (id: string, closed: boolean) =>
  prefer({ collapsed: toggled(usePreferences.getState().collapsed, id, closed) });

const autoArchiving = () => ({
  icon: Archive,
  label: t("archive.auto"),
  run() {
    openDialog({ name: "settings", tab: "archived" });
    pointOut(t("archive.auto"));
  },
});

/** A line that is no conversation. */
export function Heading({ line }: { line: Exclude<Line, { kind: "conversation" }> }) {
  const { t } = useTranslation();
  if (line.kind === "group") return <GroupHeading {...line} key={line.key} />;
  const { section } = line;
  const newIn = (worktree?: string) => (
    <IconButton
      icon={SquarePen}
      label={t("place.newIn", { name: worktree ?? section.name })}
      onClick={() => {
        workIn({ place: worktree ? "worktree" : "local", project: section.id, worktree });
        openConversation("");
      }}
    />
  );
  if (line.kind === "more") {
    return (
      <div className={heading}>
        <button type="button" className="h-full flex-1 pl-7 text-left text-xs" onClick={() => showMoreOf(section)}>
          {t("attachments.showMore")}
        </button>
      </div>
    );
  }
  if (line.kind === "worktree") {
    const manage = () => openDialog({ name: "worktree", project: section.id, branch: line.branch });
    return (
      <div data-worktree className={`${heading} gap-1.5 pl-6.5`}>
        <GitBranch className="size-3.5" />
        <span className="flex-1 truncate text-xs">{line.branch}</span>
        <span className="revealed collapses flex">
          {newIn(line.branch)}
          <IconButton icon={GitMerge} label={t("worktree.manage")} onClick={manage} />
        </span>
      </div>
    );
  }
  const Icon = section.isFolder ? Folder : FolderGit2;
  return (
    <div className={heading}>
      <button
        type="button"
        data-section
        aria-expanded={!line.collapsed}
        className="flex h-full min-w-0 flex-1 items-center gap-1.5 rounded-md pl-2 text-left"
        onClick={() => collapse(section.id, !line.collapsed)}
        onContextMenu={openMenuBeside}
      >
        <Icon className="size-3.5" />
        <span className="truncate font-medium">{section.name}</span>
        <ChevronRight className={`size-3 ${line.collapsed ? "" : "rotate-90"}`} />
        {line.collapsed && <News among={section.conversations} />}
      </button>
      {section.isFolder ? (
        <FolderMenu folder={section} />
      ) : (
        <span className="revealed collapses flex">
          {newIn()}
          <MoreMenu
            label={section.name}
            name={t("history.projectMenu", { name: section.name })}
            items={[
              ...(isAdmin() ? [{ icon: Import, label: t("history.open"), run: () => openImport(section.id) }] : []),
              autoArchiving(),
            ]}
          />
        </span>
      )}
    </div>
  );
}

/** Stands for the marks of rows that are folded away. */
function News({ among }: { among: Conversation[] }) {
  const { t } = useTranslation();
  if (!among.some(({ unread, status }) => unread || status === "waiting")) return null;
  return <span role="img" aria-label={t("folders.news")} className="size-1.5 shrink-0 rounded-full bg-accent-fill" />;
}

function GroupHeading({ group, depth, collapsed }: Extract<Line, { kind: "group" }>) {
  const members = useGroups((all) => all.members);
  return (
    <div className={heading}>
      <button
        type="button"
        data-group
        aria-expanded={!collapsed}
        className="flex h-full min-w-0 flex-1 items-center gap-1.5 rounded-md text-left"
        style={{ paddingLeft: `${0.5 + 1.25 * depth}rem` }}
        onClick={() => collapse(group.id, !collapsed)}
        onContextMenu={openMenuBeside}
      >
        <Layers className="size-3.5" />
        <span className="truncate font-medium">{group.name}</span>
        <ChevronRight className={`size-3 ${collapsed ? "" : "rotate-90"}`} />
        {collapsed && <News among={membersOf(group, members)} />}
      </button>
      <GroupMenu group={group} className="revealed collapses" />
    </div>
  );
}

function FolderMenu({ folder: { id, name } }: { folder: Section }) {
  const { t } = useTranslation();
  const move = (by: number) => () => api.Folders.Move({ id, by }).catch(report);
  return (
    <MoreMenu
      label={name}
      className="revealed collapses"
      items={[
        { icon: Pencil, label: t("conversation.rename"), run: () => nameFolder({ id, name }) },
        { icon: ArrowUp, label: t("agents.earlier"), run: move(-1) },
        { icon: ArrowDown, label: t("agents.later"), run: move(1) },
        autoArchiving(),
        { icon: Trash2, label: t("folders.delete"), danger: true, run: () => api.Folders.Delete({ id }).catch(report) },
      ]}
    />
  );
}
