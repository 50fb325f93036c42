import { Pencil, Plus, RefreshCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Provider } from "../api/api.gen";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { LocalModel } from "./LocalModel";
import { ProviderForm } from "./ProviderForm";

const loadProviders = () => api.Providers.List();

export function Providers() {
  const { t } = useTranslation();
  const providers = useLoaded(loadProviders, "providers");
  const [form, setForm] = useState<{ provider?: Provider }>();
  const close = () => setForm(undefined);

  if (form) {
    return (
      <section className="py-3">
        <h3 className="mb-3 font-semibold">{form.provider?.name ?? t("providers.add")}</h3>
        <ProviderForm provider={form.provider} onDone={close} onCancel={close} />
      </section>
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
  const [stage, setStage] = useState<"checked" | "removing">();
  return (
    <li className="flex flex-col gap-2 border-b py-3">
      <div className="flex items-center gap-0.5">
        <div className="min-w-0 flex-1">
          <p className="truncate">
            <span className="mr-2 font-medium">{name}</span>
            <span className="text-muted">{t("providers.models", { count: modelCount })}</span>
            <span role="status" className="ml-2 text-success">
              {stage === "checked" && t("providers.works")}
            </span>
          </p>
          <p className="truncate text-muted text-xs">{url}</p>
        </div>
        <IconButton
          icon={RefreshCw}
          label={t("providers.refresh")}
          className={action.busy ? "*:animate-spin" : ""}
          onClick={() => {
            setStage(undefined);
            action.run(() => api.Providers.Refresh({ id }).then(() => setStage("checked")));
          }}
        />
        <IconButton icon={Pencil} label={t("providers.edit")} onClick={onEdit} />
        <IconButton icon={Trash2} label={t("providers.remove")} onClick={() => setStage("removing")} />
      </div>
      {stage === "removing" && (
        <div role="alert" className="flex flex-wrap items-center gap-2 rounded-lg bg-panel px-3 py-2">
          <p className="min-w-40 flex-1">{t("providers.removeWarning", { name })}</p>
          <Button onClick={() => setStage(undefined)}>{t("cancel")}</Button>
          <Button look="danger" onClick={() => action.run(() => api.Providers.Remove({ id }))}>
            {t("providers.removeNow")}
          </Button>
        </div>
      )}
      {action.fault && <FaultMessage fault={action.fault} inForm />}
    </li>
  );
}
