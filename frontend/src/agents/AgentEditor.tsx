import { ArrowDown, ArrowUp, CopyPlus, Download, MessageSquare, Trash2 } from "lucide-react";
import { Tabs } from "radix-ui";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Agent, Offer, Roster } from "../api/api.gen";
import { saveText } from "../app/files";
import { ProgramTab } from "../coding/ProgramTab";
import { useTeam } from "../people/me";
import { PermissionsTab } from "../people/PermissionsTab";
import { IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { TextField, Tick, useConfirm } from "../ui/fields";
import { report } from "../ui/toasts";
import { useAutosave } from "../ui/useAutosave";
import { ModelsTab } from "./ModelsTab";
import { ProjectField } from "./ProjectField";
import { chatWith, loadRoster, shown } from "./roster";
import { SkillsTab } from "./SkillsTab";
import { ToolsTab } from "./ToolsTab";

export interface TabProps {
  agent: Agent;
  offer: Offer;
  roster: Roster;
  change(fields: Partial<Agent>): void;
}

const codingTabs = [
  ["basics", Basics],
  ["program", ProgramTab],
  ["tools", ToolsTab],
] as const;

const chatTabs = [
  ["basics", Basics],
  ["models", ModelsTab],
  ["tools", ToolsTab],
  ["skills", SkillsTab],
] as const;

const teamTabs = [["permissions", PermissionsTab]] as const;

interface Props {
  offer: Offer;
  roster: Roster;
  /** Runs a request, and selects the agent that it makes. */
  make(request: () => Promise<Agent>): void;
}

/** Every change is saved as it is made. */
export function AgentEditor({ offer, roster, make }: Props) {
  const { t } = useTranslation();
  const { id, coding } = offer.agent;
  const tabs = [...(coding ? codingTabs : chatTabs), ...(useTeam() ? teamTabs : [])];
  const name = shown(offer.agent, "name");
  const { value, change, fault, flush } = useAutosave(offer.agent, (next) => api.Agents.Save(next).then(loadRoster));
  const removal = useConfirm(t("agents.deleteWarning", { name }), () =>
    flush()
      .catch(() => {})
      .then(() => api.Agents.Delete({ id }))
      .catch(report),
  );

  async function exportFile() {
    await flush();
    await saveText(`${value.name}.yaml`, await api.Agents.Export({ id }));
  }

  return (
    <>
      <div className="flex items-center gap-0.5">
        <h2 className="flex-1 truncate font-semibold text-lg">{name}</h2>
        {value.allowChat && (
          <IconButton
            icon={MessageSquare}
            label={t("agents.chat")}
            onClick={() => flush().then(() => chatWith(id), report)}
          />
        )}
        <IconButton
          icon={CopyPlus}
          label={t("agents.duplicate")}
          onClick={() => make(() => flush().then(() => api.Agents.Duplicate({ id })))}
        />
        {!coding && (
          <IconButton icon={Download} label={t("agents.export")} onClick={() => exportFile().catch(report)} />
        )}
        {offer.own && <IconButton icon={Trash2} label={t("conversation.delete")} onClick={removal.ask} />}
      </div>
      {removal.question}
      <Tabs.Root defaultValue="basics">
        <Tabs.List className="mb-4 flex flex-wrap gap-x-5 border-b">
          {tabs.map(([tab]) => (
            <Tabs.Trigger
              key={tab}
              value={tab}
              className="-mb-px border-transparent border-b-2 py-2 text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
            >
              {t(`agents.tabs.${tab}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {tabs.map(([tab, Tab]) => (
          <Tabs.Content key={tab} value={tab} tabIndex={-1} className="flex flex-col gap-3 outline-none empty:hidden">
            <Tab agent={value} offer={offer} roster={roster} change={change} />
          </Tabs.Content>
        ))}
      </Tabs.Root>
      <div className="sticky bottom-4">{fault && <FaultMessage fault={fault} />}</div>
    </>
  );
}

function Basics({ agent, offer: { own }, roster, change }: TabProps) {
  const { t } = useTranslation();
  const group = roster.offers.filter((offer) => offer.agent.project === agent.project && offer.tag !== "shared");
  const place = group.findIndex((offer) => offer.agent.id === agent.id);
  const move = (by: number) => ({
    look: "plain" as const,
    "aria-disabled": !group[place + by] || place < 0,
    onClick: () => api.Agents.Move({ id: agent.id, by }).catch(report),
  });
  const text = (field: "name" | "description" | "instructions" | "replyStyle") => ({
    label: t(`agents.${field}`),
    value: !agent.coding && (field === "name" || field === "description") ? shown(agent, field) : agent[field],
    onChange: (value: string) => change({ [field]: value }),
  });
  return (
    <>
      <TextField {...text("name")} />
      <TextField {...text("description")} />
      <Tick
        label={t("agents.allowChat")}
        hint={t("agents.allowChatHint")}
        checked={agent.allowChat}
        onChange={(allowChat) => change({ allowChat })}
      />
      <TextField {...text("instructions")} rows={8} hint={t("agents.instructionsHint")} />
      <TextField {...text("replyStyle")} rows={2} placeholder={t("agents.replyStyleExample")} />
      {own && (
        <div className="flex items-end gap-1.5">
          <ProjectField projects={roster.projects} value={agent.project} onChange={(project) => change({ project })} />
          <span className="mr-1 ml-3 py-1.5 text-muted tabular-nums">
            {t("agents.order", {
              place: place < 0 ? group.length + 1 : place + 1,
              count: group.length + (place < 0 ? 1 : 0),
            })}
          </span>
          <IconButton icon={ArrowUp} label={t("agents.earlier")} className="size-8!" {...move(-1)} />
          <IconButton icon={ArrowDown} label={t("agents.later")} className="size-8!" {...move(1)} />
        </div>
      )}
    </>
  );
}
