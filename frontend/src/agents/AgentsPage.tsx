import { ChevronLeft, FolderPlus, Plus, SquareTerminal, Upload, Workflow } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { useAppearance } from "../app/appearance";
import { openText } from "../app/files";
import { openDialog, openScreen } from "../app/navigation";
import { useAdmin } from "../people/me";
import { Button, IconButton } from "../ui/Button";
import { report } from "../ui/toasts";
import { AgentCard } from "./AgentCard";
import { AgentEditor } from "./AgentEditor";
import { AgentList } from "./AgentList";
import { ProjectEditor } from "./ProjectEditor";
import { blankAgent, loadRoster, useRoster } from "./roster";

function freeName(base: string, taken: string[]): string {
  let name = base;
  for (let n = 2; taken.includes(name); n++) name = `${base} ${n}`;
  return name;
}

export function AgentsPage() {
  const { t } = useTranslation();
  const admin = useAdmin();
  const roster = useRoster((agents) => agents.roster);
  const narrow = useAppearance((appearance) => appearance.narrow);
  const [selected, setSelected] = useState<{ id: string; missing?: string[] }>();
  if (!roster) return null;
  const { offers, projects, currentProject } = roster;
  const project = projects.find(({ id }) => id === selected?.id);
  const offer = offers.find(({ agent }) => agent.id === selected?.id) ?? (narrow || project ? undefined : offers[0]);

  /** Selects what a request makes. */
  async function make(request: () => Promise<typeof selected>) {
    try {
      const made = await request();
      await loadRoster();
      if (made) setSelected(made);
    } catch (thrown) {
      report(thrown);
    }
  }

  const addAgent = () =>
    api.Agents.Save({
      ...blankAgent,
      tools: ["current_time"],
      name: freeName(
        t("agents.untitled"),
        offers.map(({ agent }) => agent.name),
      ),
      project: project?.id ?? currentProject,
    });
  const addProject = () =>
    api.Agents.SaveProject({
      id: "",
      instructions: "",
      name: freeName(
        t("projects.untitled"),
        projects.map(({ name }) => name),
      ),
    });

  async function importAgent() {
    const text = await openText();
    if (!text) return;
    const { agent, missingServers } = await api.Agents.Import({ text });
    return { id: agent.id, missing: missingServers };
  }

  const editing = project ?? offer;

  return (
    <div className="flex h-full">
      {!(narrow && editing) && (
        <div className={`flex shrink-0 flex-col ${narrow ? "w-full" : "w-60 border-r"}`}>
          <div className="flex items-center gap-0.5 p-2">
            <Button className="mr-auto" onClick={() => make(addAgent)}>
              <Plus />
              {t("agents.add")}
            </Button>
            {admin && (
              <IconButton
                icon={SquareTerminal}
                label={t("coding.add")}
                onClick={() => openDialog({ name: "coder", onDone: (agent) => make(async () => agent) })}
              />
            )}
            <IconButton icon={FolderPlus} label={t("projects.add")} onClick={() => make(addProject)} />
            <IconButton icon={Upload} label={t("agents.import")} onClick={() => make(importAgent)} />
          </div>
          <AgentList roster={roster} selected={editing} onSelect={(id) => setSelected({ id })} />
          <Button look="quiet" className="m-2 mt-auto justify-start px-2!" onClick={() => openScreen("workflows")}>
            <Workflow />
            {t("workflows.title")}
          </Button>
        </div>
      )}
      <div className="min-w-0 flex-1 overflow-y-auto">
        {editing ? (
          <div className="column flex flex-col gap-3 py-4">
            {narrow && (
              <Button look="quiet" className="-ml-3 self-start" onClick={() => setSelected(undefined)}>
                <ChevronLeft />
                {t("agents.all")}
              </Button>
            )}
            {selected?.missing && selected.id === offer?.agent.id && (
              <p role="status" className="rounded-lg bg-warning-soft px-3 py-2">
                {t("agents.missingServers", { names: selected.missing.join(", ") })}
              </p>
            )}
            {project && <ProjectEditor key={project.id} project={project} current={project.id === currentProject} />}
            {offer && !offer.editable && <AgentCard offer={offer} />}
            {offer?.editable && <AgentEditor key={offer.agent.id} offer={offer} roster={roster} make={make} />}
          </div>
        ) : (
          !narrow && <p className="p-6 text-muted">{t("agents.none")}</p>
        )}
      </div>
    </div>
  );
}
