import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Provider } from "../api/api.gen";
import { IconButton } from "../ui/Button";
import { Form } from "../ui/Form";
import { Section, TextField, useConfirm } from "../ui/fields";
import { report } from "../ui/toasts";

/** A key's name, without whose it is. */
export const keyLabel = (stored: string): string => stored.slice(stored.indexOf("/") + 1);

/** A provider's further keys, for agents that should not use its main one. */
export function ProviderKeys({ provider: { id, keyNames = [] }, title }: { provider: Provider; title?: string }) {
  const { t } = useTranslation();
  const [name, setName] = useState("");
  const [key, setKey] = useState("");

  async function add() {
    await api.Providers.SetKey({ provider: id, name, key });
    setName("");
    setKey("");
  }

  return (
    <Section title={title ?? t("providers.moreKeys")} lead={title ? undefined : t("providers.moreKeysLead")}>
      {keyNames.map((saved) => (
        <Key key={saved} provider={id} name={keyLabel(saved)} />
      ))}
      <Form submit={t("providers.addKey")} disabled={!name.trim() || !key.trim()} act={add}>
        <div className="flex gap-3">
          <TextField label={t("providers.keyName")} value={name} onChange={setName} />
          <TextField secret label={t("providers.furtherKey")} value={key} onChange={setKey} />
        </div>
      </Form>
    </Section>
  );
}

function Key({ provider, name }: { provider: string; name: string }) {
  const { t } = useTranslation();
  const removal = useConfirm(t("providers.forgetKey", { name }), () =>
    api.Providers.SetKey({ provider, name, key: "" }).catch(report),
  );
  return (
    <div>
      <div className="flex items-center justify-between">
        {name}
        <IconButton icon={Trash2} label={t("providers.remove")} onClick={removal.ask} />
      </div>
      {removal.question}
    </div>
  );
}
