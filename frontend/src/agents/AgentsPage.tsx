import {
  ChevronLeft,
  Folder,
  FolderPlus,
  MessageSquareOff,
  Plus,
  SquareTerminal,
  Upload,
  Workflow,
} from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Offer, Project } from "../api/api.gen";
import { useAppearance } from "../app/appearance";
import { openText } from "../app/files";
import { openDialog, openScreen } from "../app/navigation";
import { useAdmin } from "../people/me";
import { Button, IconButton } from "../ui/Button";
import { report } from "../ui/toasts";
import { AgentCard } from "./AgentCard";
import { AgentEditor } from "./AgentEditor";
import { ProjectEditor } from "./ProjectEditor";
import { blankAgent, loadRoster, shown, tagOf, useRoster } from "./roster";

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

  const row = (id: string, active: boolean) => ({
    type: "button" as const,
    "aria-current": active || undefined,
    className: `flex h-8 w-full items-center gap-2 rounded-md px-2 text-left ${active ? "bg-selected" : "hover:bg-hover"}`,
    onClick: () => setSelected({ id }),
  });
  const agentRow = (one: Offer) => (
    <button key={one.agent.id} data-agent {...row(one.agent.id, one === offer)}>
      <span className="flex-1 truncate pl-6">{shown(one.agent, "name")}</span>
      {!one.agent.allowChat && <MessageSquareOff role="img" aria-label={t("agents.noChat")} className="text-muted" />}
    </button>
  );
  const projectRows = (one: Project) => (
    <div key={one.id}>
      <button {...row(one.id, one === project)}>
        <Folder className="text-muted" />
        <span className="flex-1 truncate font-medium">{one.name}</span>
        {one.id === currentProject && <span className="text-accent text-xs">{t("projects.isCurrent")}</span>}
      </button>
      {offers.filter(({ agent }) => agent.project === one.id).map(agentRow)}
    </div>
  );
  // Those of a project that the person is no member of, and the private ones.
  const headed = new Map<string, Offer[]>();
  for (const one of offers.filter(({ project }) => !projects.some(({ id }) => id === project.id))) {
    const key = one.project.id || one.tag;
    headed.set(key, [...(headed.get(key) ?? []), one]);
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
          <div className="overflow-y-auto px-2 pb-2">
            {projects.map(projectRows)}
            {[...headed].map(([key, group]) => (
              <div key={key}>
                <h2 className="truncate px-2 pt-2 pb-1 font-medium text-muted text-xs">
                  {group[0] && tagOf(group[0])}
                </h2>
                {group.map(agentRow)}
              </div>
            ))}
          </div>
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
