import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { TabProps } from "../agents/AgentEditor";
import { api } from "../api/api";
import type { Permission } from "../api/api.gen";
import { IconButton } from "../ui/Button";
import { Section } from "../ui/fields";
import { Segmented } from "../ui/Segmented";
import { report } from "../ui/toasts";
import { Adder } from "./Adder";
import { nameOf, useAccounts } from "./accounts";

/** Who else has an agent. Only its owner changes that. */
export function PermissionsTab({ agent, offer, roster }: TabProps) {
  const { t } = useTranslation();
  const accounts = useAccounts();
  const { permissions = [] } = offer.agent;
  const permit = (permission: Permission, remove = false) =>
    api.Agents.Permit({ agent: agent.id, permission, remove }).catch(report);

  function labelOf({ holder, id }: Permission): string {
    if (holder === "person") return nameOf(accounts, id);
    const name = roster.projects.find((project) => project.id === id)?.name ?? t("people.unnamed");
    return t(holder === "everyone" ? "permissions.everyone" : "permissions.membersOf", { name });
  }

  const others: Permission[] = [
    ...accounts
      .filter(({ id, disabled }) => id !== agent.owner && !disabled)
      .map(({ id }): Permission => ({ holder: "person", id, level: "view" })),
    ...roster.projects.map(({ id }): Permission => ({ holder: "members", id, level: "view" })),
    { holder: "everyone", level: "view" },
  ];
  const choices = others
    .filter((one) => !permissions.some(({ holder, id }) => holder === one.holder && id === one.id))
    .map((value) => ({ value, label: labelOf(value) }));
  const levels = (["view", "edit"] as const).map((value) => ({ value, label: t(`permissions.${value}`) }));

  return (
    <Section title={t("permissions.title")} lead={t(agent.coding ? "permissions.codingLead" : "permissions.lead")}>
      <ul>
        <li className="flex h-11 items-center justify-between gap-2 border-b">
          <span className="truncate">{nameOf(accounts, agent.owner)}</span>
          <span className="text-muted">{t("permissions.owner")}</span>
        </li>
        {permissions.map((line) => (
          <li key={`${line.holder} ${line.id}`} data-permission className="flex h-11 items-center gap-2 border-b">
            <span className="flex-1 truncate">{labelOf(line)}</span>
            {offer.own ? (
              <>
                <Segmented
                  label={labelOf(line)}
                  value={line.level}
                  options={levels}
                  onChange={(level) => permit({ ...line, level })}
                />
                <IconButton
                  icon={X}
                  label={t("people.remove", { name: labelOf(line) })}
                  onClick={() => permit(line, true)}
                />
              </>
            ) : (
              <span className="text-muted">{t(`permissions.${line.level}`)}</span>
            )}
          </li>
        ))}
      </ul>
      {offer.own && <Adder label={t("permissions.add")} choices={choices} onAdd={permit} />}
    </Section>
  );
}
