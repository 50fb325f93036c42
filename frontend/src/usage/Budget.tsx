import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { report } from "../ui/toasts";
import { Amount } from "./Amount";
import { formatMoney, formatRate, toDollars } from "./figures";
import { useMetered } from "./useMetered";

const loadBudget = () => api.Credits.Budget();

export function Budget() {
  const { t } = useTranslation();
  const budget = useMetered(loadBudget).value;
  const [typed, setTyped] = useState<string>();
  if (!budget) return null;
  const { limit, spent } = budget;
  const on = limit !== undefined;
  const close = () => setTyped(undefined);
  const save = (dollars: string) => api.Credits.SetBudget({ dollars }).then(close);
  return (
    <section className="flex flex-col gap-2.5 rounded-lg border px-3 py-2.5">
      <div className="flex items-center gap-4">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{t("budget.title")}</h2>
          <p className="text-muted text-xs">
            {on ? t("budget.spent", { spent: formatMoney(spent), limit: formatRate(limit) }) : t("budget.off")}
          </p>
        </div>
        {typed === undefined && (
          <Button onClick={() => setTyped(on ? String(toDollars(limit)) : "")}>
            {t(on ? "budget.change" : "budget.set")}
          </Button>
        )}
      </div>
      {on && (
        <div className="h-1.5 rounded-full bg-hover">
          <div
            className={`h-full rounded-full ${spent < limit ? "bg-accent" : "bg-danger"}`}
            style={{ width: `${spent < limit ? (100 * spent) / limit : 100}%` }}
          />
        </div>
      )}
      {typed !== undefined && (
        <Form
          submit={t("budget.save")}
          disabled={!typed.trim()}
          act={() => save(typed)}
          onCancel={close}
          extra={on && <Button onClick={() => save("").catch(report)}>{t("budget.switchOff")}</Button>}
        >
          <Amount
            autoFocus
            label={t("budget.dollars")}
            hint={t("budget.hint", {
              input: formatRate(budget.default.input),
              output: formatRate(budget.default.output),
            })}
            value={typed}
            onChange={setTyped}
          />
        </Form>
      )}
    </section>
  );
}
