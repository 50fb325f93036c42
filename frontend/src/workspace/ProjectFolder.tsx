import { GitBranch } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { loadRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Project } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { Button } from "../ui/Button";
import { Section, TextField } from "../ui/fields";
import { useLoaded } from "../ui/useLoaded";
import { askForFolder } from "./Place";

export function useWorktrees({ id, folder }: Project) {
  const load = useCallback(async () => (folder ? api.Workspaces.Worktrees({ id }).catch(() => []) : []), [id, folder]);
  return useLoaded(load, "agents") ?? [];
}

/** A project's folder, what each new worktree of it gets, and the worktrees that it has. */
export function ProjectFolder({ project, change }: { project: Project; change(fields: Partial<Project>): void }) {
  const { t } = useTranslation();
  const { id, folder } = project;
  const trees = useWorktrees(project);
  const choose = () => askForFolder((path) => api.Agents.SaveProject({ ...project, folder: path }).then(loadRoster));
  return (
    <Section title={t("place.folder")}>
      <div className="flex items-center gap-2">
        <span className="wrap-anywhere flex-1 text-muted">{folder || t("place.none")}</span>
        <Button onClick={choose}>{t("place.choose")}</Button>
      </div>
      {folder && (
        <>
          <TextField
            label={t("worktree.copy")}
            hint={t("worktree.copyHint")}
            rows={2}
            placeholder=".env"
            value={project.copy?.join("\n") ?? ""}
            onChange={(text) => change({ copy: text ? text.split("\n") : [] })}
          />
          <TextField
            label={t("worktree.setup")}
            hint={t("worktree.setupHint")}
            placeholder="npm ci"
            value={project.setup ?? ""}
            onChange={(setup) => change({ setup })}
          />
        </>
      )}
      {trees.map(({ branch }) => (
        <div key={branch} className="flex items-center gap-2">
          <GitBranch className="text-muted" />
          <span className="flex-1 truncate">{branch}</span>
          <Button onClick={() => openDialog({ name: "worktree", project: id, branch })}>{t("worktree.manage")}</Button>
        </div>
      ))}
    </Section>
  );
}
