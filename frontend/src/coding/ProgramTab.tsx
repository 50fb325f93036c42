import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { TabProps } from "../agents/AgentEditor";
import { useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Profile } from "../api/api.gen";
import { Button, IconButton } from "../ui/Button";
import { Form } from "../ui/Form";
import { Section, TextField, useConfirm } from "../ui/fields";
import { blanks, linesOf, pairsOf } from "../ui/pairs";
import { report } from "../ui/toasts";

/** A coding agent's command, and its profiles. */
export function ProgramTab({ agent: { id, coding }, change }: TabProps) {
  const { t } = useTranslation();
  const [command, setCommand] = useState(coding?.command.join("\n") ?? "");
  const [adding, setAdding] = useState(false);
  const stored =
    useRoster(({ roster }) => roster?.offers.find(({ agent }) => agent.id === id)?.agent.coding?.profiles) ?? [];
  if (!coding) return null;
  const profiles = stored.some(({ name }) => !name) ? stored : [{ name: "", envNames: [] }, ...stored];
  return (
    <>
      <TextField
        label={t("coding.command")}
        hint={t("coding.commandHint")}
        rows={3}
        value={command}
        onChange={(text) => {
          setCommand(text);
          change({ coding: { ...coding, command: linesOf(text) } });
        }}
      />
      <Section title={t("coding.profiles")} lead={t("coding.profilesLead")}>
        {profiles.map((profile) => (
          <ProfileRow key={profile.name} agent={id} profile={profile} />
        ))}
        {adding ? (
          <ProfileForm agent={id} onDone={() => setAdding(false)} />
        ) : (
          <Button className="self-start" onClick={() => setAdding(true)}>
            {t("coding.addProfile")}
          </Button>
        )}
      </Section>
    </>
  );
}

function ProfileRow({ agent, profile }: { agent: string; profile: Profile }) {
  const { t } = useTranslation();
  const [editing, setEditing] = useState(false);
  const { name } = profile;
  const removal = useConfirm(t("coding.removeProfile", { name }), () =>
    api.Coding.SetProfile({ agent, name, remove: true }).catch(report),
  );
  return (
    <div data-profile className="flex flex-col gap-2 rounded-lg border px-3 py-1.5">
      <div className="flex items-center gap-2">
        <span className="font-medium">{name || t("coding.everyProfile")}</span>
        <code className="min-w-0 flex-1 truncate text-muted text-xs">{profile.envNames.join(", ")}</code>
        <IconButton icon={Pencil} label={t("turn.edit")} onClick={() => setEditing(true)} />
        {name && <IconButton icon={Trash2} label={t("conversation.delete")} onClick={removal.ask} />}
      </div>
      {removal.question}
      {editing && <ProfileForm agent={agent} profile={profile} onDone={() => setEditing(false)} />}
    </div>
  );
}

function ProfileForm({ agent, profile, onDone }: { agent: string; profile?: Profile; onDone(): void }) {
  const { t } = useTranslation();
  const [name, setName] = useState(profile?.name ?? "");
  const [env, setEnv] = useState(blanks(profile?.envNames));
  const save = () => api.Coding.SetProfile({ agent, name, env: pairsOf(env) }).then(onDone);
  return (
    <Form submit={t("save")} act={save} onCancel={onDone} disabled={!profile && !name.trim()}>
      {!profile && <TextField label={t("agents.name")} value={name} onChange={setName} />}
      <TextField
        label={t("servers.fields.env")}
        hint={t(profile ? "servers.keepSecrets" : "servers.secretsHint")}
        rows={3}
        placeholder={"ANTHROPIC_BASE_URL=…\nANTHROPIC_API_KEY=…"}
        value={env}
        onChange={setEnv}
      />
    </Form>
  );
}
