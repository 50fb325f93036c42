import { useTranslation } from "react-i18next";
import { useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Account, Power, PowerKind } from "../api/api.gen";
import { useServers } from "../settings/stored";
import { Section, Tick } from "../ui/fields";
import { report } from "../ui/toasts";

interface Grantable extends Power {
  name?: string;
}

const same = (a: Power, b: Power) => a.kind === b.kind && (a.target ?? "") === (b.target ?? "");

/** What a member has been granted of all that is for administrators. */
export function Powers({ account }: { account: Account }) {
  const { t } = useTranslation();
  const { offers = [], projects = [] } = useRoster(({ roster }) => roster) ?? {};
  const servers = useServers() ?? [];
  const known: Grantable[] = [
    ...servers.map(({ name }): Grantable => ({ kind: "server", target: name, name })),
    ...projects.filter(({ folder }) => folder).map(({ id, name }): Grantable => ({ kind: "folder", target: id, name })),
    ...offers
      .filter(({ agent }) => agent.coding)
      .map(({ agent }): Grantable => ({ kind: "coding", target: agent.id, name: agent.name })),
    ...(["commands", "email", "network"] satisfies PowerKind[]).map((kind) => ({ kind })),
  ];
  // Another administrator may have granted what this one cannot see.
  const unknown = account.powers.filter((held) => !known.some((power) => same(power, held)));
  return (
    <Section title={t("people.powers")} lead={t("people.powersLead")}>
      <div>
        {[...known, ...unknown].map(({ name = t("people.unnamed"), ...power }: Grantable) => (
          <Tick
            key={`${power.kind} ${power.target}`}
            label={t(`people.power.${power.kind}`, { name })}
            hint={t(`people.powerHint.${power.kind}`)}
            checked={account.powers.some((held) => same(power, held))}
            onChange={(on) => api.Accounts.Grant({ account: account.id, power, on }).catch(report)}
          />
        ))}
      </div>
    </Section>
  );
}
