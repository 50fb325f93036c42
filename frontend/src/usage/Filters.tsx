import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { UsageQuery } from "../api/api.gen";
import { Field } from "../ui/fields";
import { Select } from "../ui/Select";
import { useLoaded } from "../ui/useLoaded";

interface Props {
  query: UsageQuery;
  /** The days that the page shows, from which a choice of days starts. */
  shown?: { from: string; to: string };
  people: boolean;
  onChange(query: UsageQuery): void;
  children: ReactNode;
}

export function Filters({ query, shown, people, onChange, children }: Props) {
  const { t } = useTranslation();
  const [period, setPeriod] = useState(String(query.days));
  function choose(next: string) {
    const { zone, account } = query;
    setPeriod(next);
    if (next === "custom") onChange({ zone, account, from: shown?.from, to: shown?.to });
    else onChange({ zone, account, days: next === "month" ? new Date().getDate() : Number(next) });
  }
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select aria-label={t("usage.period")} value={period} onChange={(event) => choose(event.target.value)}>
        <option value="month">{t("usage.thisMonth")}</option>
        {[7, 30, 90, 365].map((days) => (
          <option key={days} value={days}>
            {t("usage.lastDays", { days })}
          </option>
        ))}
        <option value="custom">{t("usage.custom")}</option>
      </Select>
      {people && <Person account={query.account ?? ""} onChange={(account) => onChange({ ...query, account })} />}
      {children}
      {period === "custom" && (
        <div className="flex basis-full gap-2 *:max-w-44">
          {(["from", "to"] as const).map((end) => (
            <Field key={end} label={t(`usage.${end}`)}>
              <input
                type="date"
                className="field"
                min="2000-01-01"
                max="2999-12-31"
                required
                defaultValue={query[end]}
                // It is not valid while its year is being typed.
                onChange={({ target }) => target.validity.valid && onChange({ ...query, [end]: target.value })}
              />
            </Field>
          ))}
        </div>
      )}
    </div>
  );
}

const loadAccounts = () => api.Accounts.List();

function Person({ account, onChange }: { account: string; onChange(account: string): void }) {
  const { t } = useTranslation();
  const accounts = useLoaded(loadAccounts, "accounts");
  return (
    <div className="w-28 sm:w-40">
      <Select aria-label={t("usage.person")} value={account} onChange={(event) => onChange(event.target.value)}>
        <option value="">{t("usage.everyone")}</option>
        {accounts?.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </div>
  );
}
