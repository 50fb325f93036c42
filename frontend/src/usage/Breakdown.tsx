import { useState } from "react";
import { useTranslation } from "react-i18next";
import { starterText } from "../agents/roster";
import type { Grouping, UsageRow } from "../api/api.gen";
import { Button } from "../ui/Button";
import { formatDay, formatMeasure, type Measure, measures } from "./figures";

const firstRows = 10;

interface Props {
  by: Grouping;
  rows: UsageRow[];
  columns: Measure[];
  /** What the bars show, and the rows are ordered by unless they are days. */
  measure: Measure;
}

/** A table, with a bar under each name. */
export function Breakdown({ by, rows, columns, measure }: Props) {
  const { t } = useTranslation();
  const [all, setAll] = useState(false);
  const { of } = measures[measure];
  const most = Math.max(1, ...rows.map(of));
  const ordered = by === "day" ? rows : [...rows].sort((a, b) => of(b) - of(a));
  return (
    <section>
      {by !== "day" && <h2 className="font-semibold">{t(`usage.by.${by}`)}</h2>}
      <table aria-label={t(`usage.by.${by}`)} className="w-full tabular-nums">
        <thead className="text-muted text-xs">
          <tr className="border-b *:py-1 *:font-normal">
            <th className="w-full text-left">{t(`usage.${by}`)}</th>
            {columns.map((column) => (
              <th key={column} className="whitespace-nowrap pl-3 text-right sm:min-w-28">
                {t(`usage.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(all ? ordered : ordered.slice(0, firstRows)).map((row) => (
            <tr key={row.name} className="align-top *:py-1.5">
              <th scope="row" className="wrap-anywhere text-left font-normal">
                {by === "day"
                  ? formatDay(row.name)
                  : starterText(row.agent ?? "", "name", row.name) || t(`usage.unnamed.${by}`)}
                <div className="mt-0.5 h-1.5 rounded-full bg-hover">
                  <div className="h-full rounded-full bg-accent/65" style={{ width: `${(100 * of(row)) / most}%` }} />
                </div>
              </th>
              {columns.map((column) => (
                <td key={column} className={`pl-3 text-right ${column === measure ? "" : "text-muted"}`}>
                  {column === "cost" && !row.cost && row.unpriced ? "–" : formatMeasure(column, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {!all && rows.length > firstRows && (
        <Button look="quiet" className="-ml-3" onClick={() => setAll(true)}>
          {t("usage.showAll", { rows: rows.length })}
        </Button>
      )}
    </section>
  );
}
