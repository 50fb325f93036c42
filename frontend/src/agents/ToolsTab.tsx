import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Rule, Server } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { useAdmin } from "../people/me";
import { ServerStatus } from "../settings/ServerStatus";
import { useBuiltIn, useServers } from "../settings/stored";
import { builtInText } from "../timeline/toolNames";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Section, Tick, toggled } from "../ui/fields";
import { Select } from "../ui/Select";
import { report } from "../ui/toasts";
import { AgentWorkflows } from "../workflows/AgentWorkflows";
import type { TabProps } from "./AgentEditor";
import { shown, useRoster } from "./roster";

export function ToolsTab(props: TabProps) {
  const { t } = useTranslation();
  const admin = useAdmin();
  const { agent, change } = props;
  const builtIn = useBuiltIn();
  const servers = useServers();
  const offers = useRoster(({ roster }) => roster?.offers);
  if (!builtIn || !servers) return null;

  const inUse = [
    ...agent.tools,
    ...servers.flatMap(({ name, tools }) => (agent.servers.includes(name) ? tools.map((spec) => spec.name) : [])),
  ];
  const otherRules = Object.keys(agent.rules).filter((name) => !inUse.includes(name));

  return (
    <>
      <Section title={t("agents.builtIn")} lead={t(props.offer.trusted ? "agents.rulesHint" : "permissions.untrusted")}>
        <div>
          {builtIn.map(({ spec: { name }, ready, harmless }) => {
            const on = agent.tools.includes(name);
            return (
              <div key={name} className="flex flex-wrap items-center gap-x-2">
                <Tick
                  label={<Named title={builtInText(name, "title")} name={name} />}
                  hint={builtInText(name, "about")}
                  checked={on}
                  onChange={(on) => change({ tools: toggled(agent.tools, name, on) })}
                />
                {on && !ready && admin && (
                  <Button onClick={() => openDialog({ name: "settings", tab: "tools" })}>{t("agents.setUp")}</Button>
                )}
                {on && !harmless && <RuleChoice name={name} {...props} />}
              </div>
            );
          })}
        </div>
      </Section>
      {(admin || servers.length > 0) && (
        <Section title={t("settings.servers")}>
          {servers.map((server) => (
            <ServerTools key={server.id} server={server} {...props} />
          ))}
          {admin && (
            <Button className="self-start" onClick={() => openDialog({ name: "settings", tab: "servers" })}>
              {t(servers.length ? "agents.manageServers" : "servers.add")}
            </Button>
          )}
        </Section>
      )}
      <AgentWorkflows offer={props.offer} />
      <Section title={t("team.delegates")} lead={t("team.delegatesLead")}>
        <div>
          {offers
            ?.filter(({ withheld }) => !withheld)
            .map(({ agent: other }) => (
              <Tick
                key={other.id}
                label={shown(other, "name")}
                checked={agent.delegates?.includes(other.id) ?? false}
                onChange={(on) => change({ delegates: toggled(agent.delegates ?? [], other.id, on) })}
              />
            ))}
        </div>
      </Section>
      {otherRules.length > 0 && (
        <Section title={t("agents.otherRules")}>
          {otherRules.map((name) => (
            <div key={name} className="flex items-center justify-between gap-2">
              <code className="wrap-anywhere text-xs">{name}</code>
              <RuleChoice name={name} {...props} />
            </div>
          ))}
        </Section>
      )}
    </>
  );
}

/** A tool's own name, and after it the one that the model calls it by. */
function Named({ title, name }: { title: string; name: string }) {
  return (
    <>
      {title} <code className="ml-1 text-muted text-xs">{name}</code>
    </>
  );
}

function ServerTools({ server, ...props }: TabProps & { server: Server }) {
  const { t } = useTranslation();
  const admin = useAdmin();
  const { agent, change } = props;
  const on = agent.servers.includes(server.name);
  const start = () => api.Servers.Start({ id: server.id }).catch(report);
  return (
    <div className="rounded-lg border px-3 py-1">
      <div className="flex items-center gap-2">
        <Tick
          label={<span className="font-medium">{server.name}</span>}
          checked={on}
          onChange={(on) => {
            change({ servers: toggled(agent.servers, server.name, on) });
            if (on && admin && server.state === "idle" && server.tools.length === 0) start();
          }}
        />
        <ServerStatus server={server} />
      </div>
      {on && server.error && (
        <div className="pb-2">
          <FaultMessage fault={server.error} />
        </div>
      )}
      {on && admin && server.tools.length === 0 && server.state !== "starting" && server.state !== "ready" && (
        <Button className="mb-2" onClick={start}>
          {t("agents.listTools")}
        </Button>
      )}
      {on &&
        server.tools.map(({ name, title, description }) => (
          <div key={name} className="flex items-center gap-2 border-t py-1.5 pl-6.5">
            <div className="wrap-anywhere min-w-0 flex-1">
              <Named title={title} name={name} />
              <p className="line-clamp-1 text-muted text-xs">{description}</p>
            </div>
            <RuleChoice name={name} {...props} />
          </div>
        ))}
    </div>
  );
}

function RuleChoice({ name, agent, offer, change }: TabProps & { name: string }) {
  const { t } = useTranslation();
  const mayAllow = useAdmin() || offer.own;
  const { [name]: rule = "", ...others } = agent.rules;
  return (
    <span className="w-36 shrink-0">
      <Select
        aria-label={t("agents.ruleFor", { name })}
        value={rule}
        onChange={({ target }) =>
          change({ rules: target.value ? { ...others, [name]: target.value as Rule } : others })
        }
      >
        <option value="">{t("agents.ask")}</option>
        <option value="allow" disabled={!mayAllow}>
          {t("agents.allow")}
        </option>
        <option value="never">{t("agents.never")}</option>
      </Select>
    </span>
  );
}
