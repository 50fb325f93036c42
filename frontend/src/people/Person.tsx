import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Account, AccountChange } from "../api/api.gen";
import { formatMoment } from "../i18n/format";
import { Row } from "../settings/Row";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { FaultMessage } from "../ui/FaultMessage";
import { Form } from "../ui/Form";
import { Section, TextField, Tick } from "../ui/fields";
import { report } from "../ui/toasts";
import { useAction } from "../ui/useAction";
import { useMe } from "./me";
import { Powers } from "./Powers";

const localOwner = "local";

export function Person({ account, invited, devices }: { account: Account; invited: boolean; devices: number }) {
  const { t } = useTranslation();
  const { id, admin, disabled } = account;
  const myself = useMe((me) => me?.account.id === id);
  const [name, setName] = useState(account.name);
  const change = (fields: Omit<AccountChange, "id">) => api.Accounts.Change({ id, ...fields });
  if (id === localOwner && !myself) return <Section title={account.name} lead={t("people.ownerHint")} />;
  return (
    <div className="divide-y">
      {!disabled && <PasswordLink account={account} atOnce={invited} />}
      <div className="py-3">
        <Form submit={t("save")} done={t("saved")} disabled={!name.trim()} act={() => change({ name })}>
          <TextField label={t("people.name")} value={name} onChange={setName} />
        </Form>
      </div>
      {!myself && (
        <div className="py-2">
          <Tick
            label={t("people.admin")}
            hint={t("people.adminHint")}
            checked={admin}
            onChange={(admin) => change({ admin }).catch(report)}
          />
          <Tick
            label={t("people.disable")}
            hint={t("people.disableHint")}
            checked={disabled}
            onChange={(disabled) => change({ disabled }).catch(report)}
          />
        </div>
      )}
      {!myself && devices > 0 && (
        <Row label={t("people.devices", { count: devices })}>
          <Button onClick={() => api.SignIns.RevokeAll({ id }).catch(report)}>{t("people.signOut")}</Button>
        </Row>
      )}
      {!admin && <Powers account={account} />}
    </div>
  );
}

function PasswordLink({ account: { id, name }, atOnce }: { account: Account; atOnce: boolean }) {
  const { t } = useTranslation();
  const action = useAction();
  const [link, setLink] = useState<{ url: string; expiresAt: number }>();
  const make = () => action.run(() => api.SignIns.Invite({ id }).then(setLink));
  const onShown = useEffectEvent(() => atOnce && make());
  useEffect(() => void onShown(), []);
  return (
    <Section title={t("people.link", { name })} lead={t("people.linkLead")}>
      {action.fault && <FaultMessage fault={action.fault} />}
      {link ? (
        <div>
          <div className="flex items-center gap-1">
            <input readOnly aria-label={t("people.link", { name })} className="field" value={link.url} />
            <CopyButton text={link.url} />
          </div>
          <p className="mt-1 text-muted text-xs">
            {t("people.linkUntil", { name, time: formatMoment(link.expiresAt) })}
          </p>
        </div>
      ) : (
        <Button className="self-start" aria-disabled={action.busy} onClick={make}>
          {t("people.makeLink")}
        </Button>
      )}
    </Section>
  );
}
