import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ProjectField } from "../agents/ProjectField";
import { shown, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Workflow, WorkflowCode } from "../api/api.gen";
import { CopyButton } from "../ui/CopyButton";
import { Form } from "../ui/Form";
import { Field, Section, TextField, Tick, toggled } from "../ui/fields";
import { changeWorkflow, inScope, loadWorkflows, useWorkflows } from "./list";

export function SettingsTab({ workflow }: { workflow: Workflow }) {
  const { t } = useTranslation();
  const roster = useRoster((agents) => agents.roster);
  const code = useWorkflows((list) => list?.codes.find(({ project }) => project === workflow.project));
  if (!roster) return null;
  const { id, toolName } = workflow;
  const project = roster.projects.find(({ id }) => id === workflow.project);
  return (
    <div>
      <ProjectField
        projects={roster.projects}
        value={workflow.project}
        onChange={(moved) => changeWorkflow(id, () => ({ project: moved }))}
      />
      <div className="h-3" />
      <Section title={t("workflows.toolName")} lead={t(toolName ? "workflows.toolLead" : "workflows.noTool")}>
        {toolName && (
          <p className="flex items-center gap-1">
            <code className="wrap-anywhere min-w-0 rounded-md bg-panel px-2 py-1">{toolName}</code>
            <CopyButton text={toolName} />
          </p>
        )}
        {toolName && code && <CodeForm key={code.project + code.code} {...code} />}
      </Section>
      <Section title={t("workflows.permissions")} lead={t("workflows.permissionsLead")}>
        <div>
          <Tick
            label={<span className="font-medium">{t("workflows.allAgents")}</span>}
            hint={project ? t("workflows.allInProject", { project: project.name }) : t("workflows.allOwn")}
            checked={workflow.allAgents}
            onChange={(allAgents) => changeWorkflow(id, () => ({ allAgents }))}
          />
          {roster.offers
            .filter(({ editable }) => editable)
            .map((offer) => (
              <Tick
                key={offer.agent.id}
                label={
                  <>
                    {shown(offer.agent, "name")}{" "}
                    <span className="ml-1 text-muted text-xs">
                      {workflow.allAgents && inScope(workflow, offer) ? t("workflows.covered") : offer.project.name}
                    </span>
                  </>
                }
                checked={workflow.agents.includes(offer.agent.id)}
                onChange={(on) => changeWorkflow(id, ({ agents }) => ({ agents: toggled(agents, offer.agent.id, on) }))}
              />
            ))}
        </div>
      </Section>
    </div>
  );
}

function CodeForm({ project, code: present, editable }: WorkflowCode) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(present);
  const label = t(project ? "workflows.projectCode" : "workflows.personalCode");
  const code = typed.trim();
  if (!editable) {
    return (
      <Field label={label} hint={t("workflows.codeFixed")}>
        <input readOnly className="field text-muted" value={present} />
      </Field>
    );
  }
  return (
    <Form
      submit={t("workflows.changeCode")}
      disabled={!code || code === present}
      act={() => api.Workflows.SetCode({ project, code }).then(loadWorkflows)}
    >
      <TextField label={label} hint={t("workflows.codeHint")} value={typed} onChange={setTyped} />
    </Form>
  );
}
