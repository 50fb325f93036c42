import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Account } from "../api/api.gen";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Section, TextField, Tick } from "../ui/fields";
import { useLoaded } from "../ui/useLoaded";
import { useAccounts } from "./accounts";
import { Person } from "./Person";

const loadSignIns = () => api.SignIns.List();

/** Everyone with an account, for administrators. */
export function People() {
  const { t } = useTranslation();
  const accounts = useAccounts();
  const signIns = useLoaded(loadSignIns, "sign_ins");
  const waysOf = (id: string) => signIns?.find(({ account }) => account === id);
  const [open, setOpen] = useState<{ id: string; invited?: boolean }>();
  const person = accounts.find(({ id }) => id === open?.id);
  if (person) {
    return (
      <>
        <Button look="quiet" className="mt-2 -ml-3" onClick={() => setOpen(undefined)}>
          <ChevronLeft />
          {t("people.all")}
        </Button>
        <Person
          key={person.id}
          account={person}
          invited={Boolean(open?.invited)}
          devices={waysOf(person.id)?.devices.length ?? 0}
        />
      </>
    );
  }
  return (
    <>
      <ul>
        {accounts.map((account) => (
          <li key={account.id} className="border-b py-1">
            <button
              type="button"
              className="flex min-h-10 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-hover"
              onClick={() => setOpen({ id: account.id })}
            >
              <span className="min-w-0 flex-1 truncate font-medium">{account.name}</span>
              {signIns && !waysOf(account.id)?.hasPassword && (
                <span className="text-warning text-xs">{t("people.noPassword")}</span>
              )}
              <span className="text-muted text-xs">{t(standingOf(account), { count: account.powers.length })}</span>
              <ChevronRight className="text-muted" />
            </button>
          </li>
        ))}
      </ul>
      <Invite onAdded={(id) => setOpen({ id, invited: true })} />
    </>
  );
}

function standingOf({ admin, disabled, powers }: Account) {
  if (disabled) return "people.disabled";
  return admin ? "people.admin" : powers.length ? "people.memberWith" : "people.member";
}

function Invite({ onAdded }: { onAdded(id: string): void }) {
  const { t } = useTranslation();
  const [name, setName] = useState("");
  const [admin, setAdmin] = useState(false);
  const add = async () => onAdded((await api.Accounts.Add({ name, admin })).id);
  return (
    <Section title={t("people.invite")} lead={t("people.inviteLead")}>
      <Form submit={t("people.makeAccount")} disabled={!name.trim()} act={add}>
        <TextField label={t("people.name")} value={name} onChange={setName} />
        <Tick label={t("people.admin")} hint={t("people.adminHint")} checked={admin} onChange={setAdmin} />
      </Form>
    </Section>
  );
}
