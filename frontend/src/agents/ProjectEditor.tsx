import { Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Project } from "../api/api.gen";
import { Members } from "../people/Members";
import { useAdmin, useTeam } from "../people/me";
import { IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { TextField, Tick, useConfirm } from "../ui/fields";
import { report } from "../ui/toasts";
import { useAutosave } from "../ui/useAutosave";
import { ProjectFolder, useWorktrees } from "../workspace/ProjectFolder";
import { loadRoster } from "./roster";

export function ProjectEditor({ project, current }: { project: Project; current: boolean }) {
  const { t } = useTranslation();
  const admin = useAdmin();
  const team = useTeam();
  const { id, name } = project;
  const { value, change, fault } = useAutosave(project, (next) => api.Agents.SaveProject(next).then(loadRoster));
  const trees = useWorktrees(project);
  const warnings = [
    t("projects.deleteWarning", { name }),
    trees.length ? t("worktree.stay", { count: trees.length }) : "",
  ];
  const removal = useConfirm(warnings.join(" "), () => api.Agents.DeleteProject({ id }).catch(report));
  return (
    <>
      <div className="flex items-center">
        <h2 className="flex-1 truncate font-semibold text-lg">{name}</h2>
        {project.editable && <IconButton icon={Trash2} label={t("conversation.delete")} onClick={removal.ask} />}
      </div>
      {removal.question}
      {fault && <FaultMessage fault={fault} />}
      {project.editable ? (
        <>
          <TextField label={t("agents.name")} value={value.name} onChange={(name) => change({ name })} />
          <TextField
            label={t("agents.instructions")}
            hint={t("projects.instructionsHint")}
            rows={10}
            value={value.instructions}
            onChange={(instructions) => change({ instructions })}
          />
        </>
      ) : (
        <p className="wrap-anywhere whitespace-pre-wrap text-muted">{project.instructions}</p>
      )}
      <Tick
        label={t("projects.current")}
        hint={t("projects.currentHint")}
        checked={current}
        onChange={(on) => api.Agents.SetCurrentProject({ id: on ? id : "" }).catch(report)}
      />
      {team && <Members project={project} />}
      {admin && <ProjectFolder project={value} change={change} />}
    </>
  );
}
