import { ExternalLink } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Preset, Provider, ProviderKind } from "../api/api.gen";
import { openLink } from "../app/shell";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { Select } from "../ui/Select";
import { useLoaded } from "../ui/useLoaded";

const kinds: Record<ProviderKind, string> = {
  compatible: "OpenAI Chat Completions",
  openai: "OpenAI Responses",
  anthropic: "Anthropic Messages",
  gemini: "Gemini",
};

const other = "other";
const loadPresets = () => api.Providers.Presets();

interface Props {
  /** The provider to change, or none to add one. */
  provider?: Provider;
  onDone(): void;
  onCancel?(): void;
}

/** Connects a provider once its key and address are seen to work. */
export function ProviderForm({ provider, onDone, onCancel }: Props) {
  const { t } = useTranslation();
  const presets = useLoaded(loadPresets) ?? [];
  const [expanded, setExpanded] = useState(provider !== undefined);
  // No service is assumed, so a key is only ever sent where the person can see that it goes.
  const [form, setForm] = useState({
    service: provider ? provider.preset || other : "",
    key: "",
    name: provider?.name ?? "",
    kind: provider?.kind ?? "compatible",
    url: provider?.url ?? "",
    models: provider?.extraModels.join(", ") ?? "",
  });
  const { service, key, name, kind, url, models } = form;
  const preset = presets.find(({ id }) => id === service);
  const showAddress = expanded || (service !== "" && !(preset?.url && preset.needsKey));
  const showAll = expanded || (service !== "" && !preset?.url);

  const choose = (chosen: Preset | undefined) =>
    ({ service: chosen?.id ?? other, kind: chosen?.kind ?? "compatible", url: chosen?.url ?? "" }) as const;

  function paste(text: string) {
    const suggested = presets.find(({ keyPrefix }) => keyPrefix && text.trim().startsWith(keyPrefix));
    setForm({ ...form, key: text, ...(!service && suggested && choose(suggested)) });
  }

  const text = (field: "name" | "url" | "models") => ({
    className: "field",
    spellCheck: false,
    value: form[field],
    onChange: (event: { target: HTMLInputElement }) => setForm({ ...form, [field]: event.target.value }),
  });

  async function save() {
    const draft = { preset: preset?.id, name, kind, url, key, extraModels: models.split(/[\s,，]+/).filter(Boolean) };
    await (provider ? api.Providers.Update({ id: provider.id, draft }) : api.Providers.Add({ draft, check: true }));
    onDone();
  }

  return (
    <Form
      submit={t(provider ? "save" : "providers.connect")}
      disabled={!service}
      act={save}
      onCancel={onCancel}
      extra={
        <>
          {preset?.keyPage && (
            <Button look="quiet" className="px-2!" onClick={() => openLink(preset.keyPage)}>
              {t("providers.getKey")}
              <ExternalLink className="size-3.5" />
            </Button>
          )}
          {service && !showAll && (
            <Button look="quiet" className="px-2!" onClick={() => setExpanded(true)}>
              {t("providers.more")}
            </Button>
          )}
        </>
      }
    >
      <Field label={t(preset?.needsKey === false || service === other ? "providers.optionalKey" : "providers.key")}>
        <input
          type="password"
          autoComplete="off"
          className="field"
          value={key}
          placeholder={provider?.hasKey ? t("providers.keepKey") : undefined}
          onChange={(event) => paste(event.target.value)}
        />
      </Field>
      {!provider && (
        <Field label={t("providers.service")}>
          <Select
            value={service}
            onChange={(event) => setForm({ ...form, ...choose(presets.find(({ id }) => id === event.target.value)) })}
          >
            <option value="" disabled>
              {t("providers.chooseService")}
            </option>
            <option value={other}>{t("providers.otherService")}</option>
            {presets.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {showAddress && (
        <div>
          <Field label={t("providers.url")}>
            <input {...text("url")} placeholder="https://" />
          </Field>
          <Preview kind={kind} url={url} />
        </div>
      )}
      {showAll && (
        <>
          <Field label={t("providers.kind")}>
            <Select value={kind} onChange={(event) => setForm({ ...form, kind: event.target.value as ProviderKind })}>
              {Object.entries(kinds).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label={t("providers.name")}>
            <input {...text("name")} placeholder={preset?.id} />
          </Field>
          <Field label={t("providers.extraModels")}>
            <input {...text("models")} placeholder={t("providers.extraModelsHint")} />
          </Field>
        </>
      )}
    </Form>
  );
}

function Preview({ kind, url }: { kind: ProviderKind; url: string }) {
  const { t } = useTranslation();
  const address = useLoaded(useCallback(() => api.Providers.Preview({ kind, url }).catch(() => ""), [kind, url]));
  return (
    <p className="wrap-anywhere mt-1 min-h-4 text-muted text-xs">{address && t("providers.preview", { address })}</p>
  );
}
