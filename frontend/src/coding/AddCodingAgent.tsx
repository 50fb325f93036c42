import { useState } from "react";
import { useTranslation } from "react-i18next";
import { blankAgent, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Agent } from "../api/api.gen";
import { closeDialog, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Section, TextField } from "../ui/fields";
import { linesOf } from "../ui/pairs";
import { KnownAgentRow, useKnownAgents } from "./KnownAgents";

/** Unless told what to do with the new agent, it picks it for the next conversation. */
export function AddCodingAgent({ onDone }: { onDone?(agent: Agent): void }) {
  const { t } = useTranslation();
  function onAdded(agent: Agent) {
    closeDialog();
    if (onDone) onDone(agent);
    else useRoster.setState({ picked: agent.id });
  }
  const [name, setName] = useState("");
  const [command, setCommand] = useState("");
  const save = () =>
    api.Agents.Save({ ...blankAgent, name, coding: { command: linesOf(command), profiles: [] } }).then(onAdded);
  return (
    <Dialog title={t("coding.add")} className="max-w-xl">
      <div className="overflow-y-auto px-5 pb-1">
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
      </div>
    </Dialog>
  );
}
