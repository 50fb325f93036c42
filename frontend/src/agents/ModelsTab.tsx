import { useState } from "react";
import { useTranslation } from "react-i18next";
import { matches } from "../models/search";
import { useMe } from "../people/me";
import { keyLabel } from "../settings/ProviderKeys";
import { useProviders } from "../settings/stored";
import { Field, Section, Tick, toggled } from "../ui/fields";
import { Select } from "../ui/Select";
import type { TabProps } from "./AgentEditor";

const mostListed = 50;

export function ModelsTab({ agent, roster: { models }, change }: TabProps) {
  const { t } = useTranslation();
  const me = useMe();
  const providers = useProviders() ?? [];
  const [search, setSearch] = useState("");
  const every = agent.models.length === 0;
  const allowed = models.filter(({ ref }) => every || agent.models.includes(ref));
  const gone = agent.models.filter((wanted) => !models.some(({ ref }) => ref === wanted));
  const listed = models
    .filter((model) => matches(model, search))
    .filter(({ ref }, at) => at < mostListed || agent.models.includes(ref));
  // No models would mean every model, so the last one stays.
  const allow = (ref: string, on: boolean) =>
    (on || agent.models.length > 1) && change({ models: toggled(agent.models, ref, on) });

  function chooseKey(provider: string, name: string) {
    const { [provider]: _, ...others } = agent.keys;
    change({ keys: name ? { ...others, [provider]: name } : others });
  }

  if (models.length === 0 && every) return <p className="text-muted">{t("fault.no_model")}</p>;
  return (
    <>
      <Field label={t("agents.defaultModel")}>
        <Select value={agent.defaultModel} onChange={(event) => change({ defaultModel: event.target.value })}>
          <option value="">{t("agents.automatic", { model: allowed[0]?.name ?? "–" })}</option>
          {agent.defaultModel && !allowed.some(({ ref }) => ref === agent.defaultModel) && (
            <option>{agent.defaultModel}</option>
          )}
          {allowed.map(({ ref, name, provider }) => (
            <option key={ref} value={ref}>
              {name} · {provider}
            </option>
          ))}
        </Select>
      </Field>
      <Section title={t("agents.allowedModels")}>
        <Tick
          label={t("agents.everyModel")}
          checked={every}
          onChange={(on) => change({ models: on ? [] : [agent.defaultModel || (models[0]?.ref ?? "")] })}
        />
        {!every && models.length > 8 && (
          <input
            className="field"
            aria-label={t("models.search")}
            placeholder={t("models.search")}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
        {!every && (
          <div className="max-h-72 overflow-y-auto rounded-lg border px-3 py-1">
            {gone.map((ref) => (
              <Tick key={ref} label={ref} hint={t("agents.modelGone")} checked onChange={() => allow(ref, false)} />
            ))}
            {listed.map(({ ref, name, provider }) => (
              <Tick
                key={ref}
                label={`${name} · ${provider}`}
                checked={agent.models.includes(ref)}
                onChange={(on) => allow(ref, on)}
              />
            ))}
          </div>
        )}
      </Section>
      <Section title={t("agents.keys")} lead={t(me?.team ? "people.keysHint" : "agents.keysHint")}>
        {providers.map(({ id, name, hasKey, keyNames = [] }) => (
          <Field key={id} label={name}>
            <Select value={agent.keys[id] ?? ""} onChange={(event) => chooseKey(id, event.target.value)}>
              <option value="">{t(me?.team ? "people.houseKey" : hasKey ? "agents.mainKey" : "agents.noKey")}</option>
              {[...new Set([...keyNames, agent.keys[id]])].map(
                (key) =>
                  key && (
                    <option key={key} value={key}>
                      {keyNames.includes(key) ? keyLabel(key) : t("permissions.othersKey", { name: keyLabel(key) })}
                    </option>
                  ),
              )}
            </Select>
          </Field>
        ))}
      </Section>
    </>
  );
}
