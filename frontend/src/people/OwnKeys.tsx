import { useTranslation } from "react-i18next";
import { ProviderKeys } from "../settings/ProviderKeys";
import { useProviders } from "../settings/stored";

/** All that a member sees of the providers. */
export function OwnKeys() {
  const { t } = useTranslation();
  const keyed = useProviders()?.filter(({ hasKey }) => hasKey);
  if (!keyed) return null;
  return (
    <div className="divide-y">
      <p className="py-3 text-muted">{t(keyed.length ? "people.keysLead" : "people.noKeyed")}</p>
      {keyed.map((provider) => (
        <ProviderKeys key={provider.id} provider={provider} title={provider.name} />
      ))}
    </div>
  );
}
