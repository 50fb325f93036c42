import { Folder, MessageSquareOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Offer, Project, Roster } from "../api/api.gen";
import { shown, tagOf } from "./roster";

interface Props {
  roster: Roster;
  selected?: Offer | Project;
  onSelect(id: string): void;
}

/** The projects, each with its agents, and then the other agents. */
export function AgentList({ roster: { offers, projects, currentProject }, selected, onSelect }: Props) {
  const { t } = useTranslation();
  const row = (id: string, active: boolean) => ({
    type: "button" as const,
    "aria-current": active || undefined,
    className: `flex h-8 w-full items-center gap-2 rounded-md px-2 text-left ${active ? "bg-selected" : "hover:bg-hover"}`,
    onClick: () => onSelect(id),
  });
  const agentRow = (one: Offer) => (
    <button key={one.agent.id} data-agent {...row(one.agent.id, one === selected)}>
      <span className="flex-1 truncate pl-6">{shown(one.agent, "name")}</span>
      {!one.agent.allowChat && <MessageSquareOff role="img" aria-label={t("agents.noChat")} className="text-muted" />}
    </button>
  );
  const projectRows = (one: Project) => (
    <div key={one.id}>
      <button {...row(one.id, one === selected)}>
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

  return (
    <div className="overflow-y-auto px-2 pb-2">
      {projects.map(projectRows)}
      {[...headed].map(([key, group]) => (
        <div key={key}>
          <h2 className="truncate px-2 pt-2 pb-1 font-medium text-muted text-xs">{group[0] && tagOf(group[0])}</h2>
          {group.map(agentRow)}
        </div>
      ))}
    </div>
  );
}
