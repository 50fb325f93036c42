import { Pencil, Plus, RefreshCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Provider } from "../api/api.gen";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Section, useConfirm } from "../ui/fields";
import { useAction } from "../ui/useAction";
import { LocalModel } from "./LocalModel";
import { ProviderForm } from "./ProviderForm";
import { ProviderKeys } from "./ProviderKeys";
import { useProviders } from "./stored";

export function Providers() {
  const { t } = useTranslation();
  const providers = useProviders();
  const [form, setForm] = useState<{ provider?: Provider }>();
  const close = () => setForm(undefined);

  if (form) {
    return (
      <div className="divide-y">
        <Section title={form.provider?.name ?? t("providers.add")}>
          <ProviderForm provider={form.provider} onDone={close} onCancel={close} />
        </Section>
        {providers?.map(
          (provider) => provider.id === form.provider?.id && <ProviderKeys key={provider.id} provider={provider} />,
        )}
      </div>
    );
  }
  return (
    <>
      {providers?.length === 0 && <p className="py-3 text-muted">{t("providers.none")}</p>}
      <ul>
        {providers?.map((provider) => (
          <Row key={provider.id} provider={provider} onEdit={() => setForm({ provider })} />
        ))}
      </ul>
      <Button className="mt-3" onClick={() => setForm({})}>
        <Plus />
        {t("providers.add")}
      </Button>
      <section className="mt-7">
        <h3 className="mb-2 font-semibold">{t("local.title")}</h3>
        <LocalModel />
      </section>
    </>
  );
}

function Row({ provider: { id, name, url, modelCount }, onEdit }: { provider: Provider; onEdit(): void }) {
  const { t } = useTranslation();
  const action = useAction();
  const [works, setWorks] = useState(false);
  const removal = useConfirm(t("providers.removeWarning", { name }), () =>
    action.run(() => api.Providers.Remove({ id })),
  );
  return (
    <li className="flex flex-col gap-2 border-b py-3">
      <div className="flex items-center gap-0.5">
        <div className="min-w-0 flex-1">
          <p className="truncate">
            <span className="mr-2 font-medium">{name}</span>
            <span className="text-muted">{t("providers.models", { count: modelCount })}</span>
            <span role="status" className="ml-2 text-success">
              {works && t("providers.works")}
            </span>
          </p>
          <p className="truncate text-muted text-xs">{url}</p>
        </div>
        <IconButton
          icon={RefreshCw}
          label={t("providers.refresh")}
          className={action.busy ? "*:animate-spin" : ""}
          onClick={() => {
            setWorks(false);
            action.run(() => api.Providers.Refresh({ id }).then(() => setWorks(true)));
          }}
        />
        <IconButton icon={Pencil} label={t("providers.edit")} onClick={onEdit} />
        <IconButton icon={Trash2} label={t("providers.remove")} onClick={removal.ask} />
      </div>
      {removal.question}
      {action.fault && <FaultMessage fault={action.fault} inForm />}
    </li>
  );
}
