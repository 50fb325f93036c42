import { t } from "i18next";
import { FolderClock, FolderGit2, FolderOpen, FolderX, GitBranch, GitBranchPlus, Laptop } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { useRoster } from "../agents/roster";
import { api, nativeWindow } from "../api/api";
import type { Conversation, Where } from "../api/api.gen";
import { focusComposer, openDialog } from "../app/navigation";
import { useAdmin, useMay } from "../people/me";
import { Choose } from "../ui/Choose";
import type { MenuItem } from "../ui/Menu";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { useSeat, workIn } from "./seat";

/** Asks for a folder, in the system's dialog where there is one. */
export function askForFolder(take: (path: string) => Promise<unknown>): void {
  if (!nativeWindow) openDialog({ name: "text", title: t("place.open"), label: t("place.path"), value: "", act: take });
  else
    nativeWindow
      .ChooseFolder()
      .then((path) => (path ? take(path) : undefined))
      .catch(report);
}

interface Props {
  /** Undefined before the first message. */
  conversation?: Conversation;
  coding: boolean;
  missing: boolean;
}

/** The project and the place in it. Once a conversation works in a project's folder, that stays. */
export function Place({ conversation, coding, missing }: Props) {
  const { t } = useTranslation();
  const admin = useAdmin();
  const scratch = [useMay("commands"), useMay("coding")].includes(true);
  const projects = useRoster(({ roster }) => roster?.projects) ?? [];
  const planned = useSeat((seat) => seat.where);
  const now = conversation?.workspace ?? planned;
  const project = projects.find(({ id }) => id === now?.project);
  const temporary = now?.place === "temporary" || (coding && !now?.place);
  const settled = conversation && now?.place && !temporary && !missing;

  function choose(where: Where | undefined) {
    if (!conversation) workIn(where);
    else if (where) api.Workspaces.Relocate({ conversation: conversation.id, where }).catch(report);
    focusComposer();
  }

  const items: MenuItem[] = projects
    .filter(({ folder }) => folder)
    .map(({ id, name, folder }) => ({
      label: name,
      hint: folder,
      checked: id === project?.id,
      run: () => choose({ place: "local", project: id }),
    }));
  if (scratch)
    items.push({
      label: t("place.temporary"),
      hint: t("place.temporaryHint"),
      checked: temporary,
      run: () => choose({ place: "temporary" }),
    });
  if (items.length === 0 && !now?.place) return null;
  if (!coding && !conversation) items.push({ label: t("place.none"), checked: !now, run: () => choose(undefined) });
  if (admin)
    items.push({
      icon: FolderOpen,
      label: t("place.open"),
      run: () =>
        askForFolder(async (id) => choose({ place: "local", project: (await api.Workspaces.ProjectAt({ id })).id })),
    });

  const orphan = conversation?.workspace.path?.split(/[\\/]/).at(-1);
  return (
    <>
      <Choose
        icon={temporary ? FolderClock : now?.place ? FolderGit2 : FolderX}
        label={t("place.project")}
        value={temporary ? t("place.temporary") : (project?.name ?? orphan ?? t("place.none"))}
        items={settled ? [] : items}
      />
      {conversation?.workspace.branch && (
        <Choose icon={GitBranch} label={t("place.title")} value={conversation.workspace.branch} items={[]} />
      )}
      {admin && !conversation && planned && project && (
        <Checkout key={project.id} where={planned} project={project.id} />
      )}
    </>
  );
}

function Checkout({ where, project }: { where: Where; project: string }) {
  const { t } = useTranslation();
  // A folder that is not in git, or not there, has only the one place.
  const load = useCallback(
    () =>
      Promise.all([api.Workspaces.Repository({ id: project }), api.Workspaces.Worktrees({ id: project })]).catch(
        () => undefined,
      ),
    [project],
  );
  const [repository, trees = []] = useLoaded(load) ?? [];
  if (!repository?.isRepository) return null;
  const choose = (next: Omit<Where, "project">) => () => {
    workIn({ ...next, project });
    focusComposer();
  };
  const fresh = where.place === "worktree" && !where.worktree;
  const base = where.base ?? repository.branch;
  return (
    <>
      <Choose
        icon={where.place === "local" ? Laptop : fresh ? GitBranchPlus : GitBranch}
        label={t("place.title")}
        value={where.worktree ?? t(fresh ? "place.worktree" : "place.local")}
        items={[
          {
            label: t("place.local"),
            hint: repository.branch,
            checked: where.place === "local",
            run: choose({ place: "local" }),
          },
          {
            label: t("place.worktree"),
            hint: t("place.worktreeHint"),
            checked: fresh,
            run: choose({ place: "worktree" }),
          },
          ...trees
            .filter(({ missing }) => !missing)
            .map(({ branch }) => ({
              label: branch,
              checked: where.worktree === branch,
              run: choose({ place: "worktree", worktree: branch }),
            })),
        ]}
      />
      {fresh && (
        <Choose
          icon={GitBranch}
          label={t("place.base")}
          value={base || "HEAD"}
          items={repository.branches.map((branch) => ({
            label: branch,
            checked: branch === base,
            run: choose({ place: "worktree", base: branch }),
          }))}
        />
      )}
    </>
  );
}
