import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Tally, UsageReport } from "../api/api.gen";
import { formatCount } from "../i18n/format";
import { Segmented } from "../ui/Segmented";
import { Breakdown } from "./Breakdown";
import { DayChart } from "./DayChart";
import { formatCredits, formatMeasure, formatMoney, type Measure } from "./figures";

export function Charts({ usage, credits, people }: { usage: UsageReport; credits: boolean; people: boolean }) {
  const { t } = useTranslation();
  const [picked, setPicked] = useState<Measure>();
  const [asTable, setAsTable] = useState(false);
  const { total } = usage;
  const columns: Measure[] = credits ? ["tokens", "cost", "charged"] : ["tokens", "cost"];
  const measure = picked ?? (total.cost > 0 ? "cost" : "tokens");
  const shared = { columns, measure };
  if (!usage.models.length) return <p className="py-10 text-center text-muted">{t("usage.none")}</p>;
  return (
    <>
      <Totals total={total} credits={credits} />
      <section className="flex flex-col gap-2">
        <div className="flex flex-wrap items-center justify-between gap-2">
          <h2 className="font-semibold">{t("usage.by.day")}</h2>
          <Segmented<Measure>
            label={t("usage.measure")}
            value={measure}
            options={columns.map((value) => ({ value, label: t(`usage.${value}`) }))}
            onChange={setPicked}
          />
        </div>
        <DayChart days={usage.days} {...shared} />
        <details onToggle={(event) => setAsTable(event.currentTarget.open)}>
          <summary className="w-fit rounded text-muted text-xs hover:text-ink">{t("usage.asTable")}</summary>
          {asTable && <Breakdown by="day" rows={usage.days.filter(wasUsed).reverse()} {...shared} />}
        </details>
      </section>
      <Breakdown by="model" rows={usage.models} {...shared} />
      <Breakdown by="agent" rows={usage.agents} {...shared} />
      {people && <Breakdown by="person" rows={usage.people} {...shared} />}
      <div className="text-muted text-xs empty:hidden">
        {total.estimated > 0 && <p>{t("usage.estimated", { requests: total.estimated })}</p>}
        {total.unpriced > 0 && <p>{t("usage.unpriced", { requests: total.unpriced })}</p>}
      </div>
    </>
  );
}

const wasUsed = (day: Tally) => day.requests + day.cost > 0;

function Totals({ total, credits }: { total: Tally; credits: boolean }) {
  const { t } = useTranslation();
  const figures = [
    { label: t("usage.cost"), value: formatMoney(total.cost) },
    ...(credits ? [{ label: t("usage.paid"), value: formatCredits(total.charged) }] : []),
    { label: t("usage.requests"), value: formatCount(total.requests) },
    { label: t("usage.tokens"), value: formatMeasure("tokens", total) },
  ];
  return (
    <div>
      <dl className="flex flex-wrap gap-2">
        {figures.map(({ label, value }) => (
          <div key={label} className="min-w-36 flex-1 rounded-lg border px-3 py-2">
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-semibold text-lg tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      <p className="mt-1.5 text-right text-muted text-xs">{t("turn.usage", { ...total })}</p>
    </div>
  );
}
