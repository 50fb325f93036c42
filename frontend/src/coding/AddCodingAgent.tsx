import { useState } from "react";
import { useTranslation } from "react-i18next";
import { blankAgent } from "../agents/roster";
import { api } from "../api/api";
import type { Agent } from "../api/api.gen";
import { Form } from "../ui/Form";
import { Section, TextField } from "../ui/fields";
import { linesOf } from "../ui/pairs";
import { KnownAgentRow, useKnownAgents } from "./KnownAgents";

export function AddCodingAgent({ onAdded }: { onAdded(agent: Agent): void }) {
  const { t } = useTranslation();
  const [name, setName] = useState("");
  const [command, setCommand] = useState("");
  const save = () =>
    api.Agents.Save({ ...blankAgent, name, coding: { command: linesOf(command), profiles: [] } }).then(onAdded);
  return (
    <>
      <h2 className="font-semibold text-lg">{t("coding.add")}</h2>
      <Section title={t("coding.known")} lead={t("coding.knownLead")}>
        <div className="divide-y">
          {useKnownAgents().map((known) => (
            <KnownAgentRow key={known.id} known={known} onAdded={onAdded} />
          ))}
        </div>
      </Section>
      <Section title={t("coding.other")}>
        <Form submit={t("save")} act={save} disabled={!name.trim() || !command.trim()}>
          <TextField label={t("agents.name")} value={name} onChange={setName} />
          <TextField
            label={t("coding.command")}
            hint={t("coding.commandHint")}
            rows={3}
            placeholder={"goose\nacp"}
            value={command}
            onChange={setCommand}
          />
        </Form>
      </Section>
    </>
  );
}
