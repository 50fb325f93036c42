import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Project } from "../api/api.gen";
import { IconButton } from "../ui/Button";
import { Section, useConfirm } from "../ui/fields";
import { report } from "../ui/toasts";
import { Adder } from "./Adder";
import { nameOf, useAccounts } from "./accounts";
import { useMe } from "./me";

const setMember = (project: string, account: string, member: boolean) =>
  api.Agents.SetMember({ project, account, member }).catch(report);

export function Members({ project }: { project: Project }) {
  const { t } = useTranslation();
  const accounts = useAccounts();
  const { id, owner, members = [], editable } = project;
  const choices = accounts
    .filter((one) => one.id !== owner && !one.disabled && !members.includes(one.id))
    .map((one) => ({ label: one.name, value: one.id }));
  return (
    <Section title={t("people.members")} lead={t("people.membersLead")}>
      <ul>
        <li className="flex h-10 items-center justify-between gap-2 border-b">
          <span className="truncate">{nameOf(accounts, owner)}</span>
          <span className="text-muted">{t("permissions.owner")}</span>
        </li>
        {members.map((member) => (
          <Member key={member} project={project} id={member} name={nameOf(accounts, member)} />
        ))}
      </ul>
      {editable && <Adder label={t("people.addMember")} choices={choices} onAdd={(one) => setMember(id, one, true)} />}
    </Section>
  );
}

function Member({ project, id, name }: { project: Project; id: string; name: string }) {
  const { t } = useTranslation();
  const myself = useMe((me) => me?.account.id === id);
  const removal = useConfirm(t("people.removeWarning", { name }), () => setMember(project.id, id, false));
  return (
    <li data-member className="border-b">
      <div className="flex h-10 items-center gap-2">
        <span className="flex-1 truncate">{name}</span>
        {(project.editable || myself) && (
          <IconButton icon={X} label={t(myself ? "people.leave" : "people.remove", { name })} onClick={removal.ask} />
        )}
      </div>
      {removal.question}
    </li>
  );
}
