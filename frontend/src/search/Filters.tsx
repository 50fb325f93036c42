import { Archive, Bot, CalendarDays, FolderGit2, Import, type LucideIcon } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { shown, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Query } from "../api/api.gen";
import { isAdmin } from "../people/me";
import { Button } from "../ui/Button";
import { Choose } from "../ui/Choose";
import { useLoaded } from "../ui/useLoaded";

/** In days before today. */
const periods = { today: 0, week: 6, month: 29, year: 364, older: 364 };

export interface Filter {
  agent?: string;
  project?: string;
  source?: string;
  period?: keyof typeof periods;
  archived?: boolean;
}

export function queryOf(text: string, { period, ...filter }: Filter): Query {
  if (!period) return { text, ...filter };
  const day = new Date();
  day.setDate(day.getDate() - periods[period]);
  return { text, ...filter, [period === "older" ? "until" : "since"]: day.setHours(0, 0, 0, 0) };
}

const loadSources = async () => (isAdmin() ? api.History.Sources() : []);

export const Filters = memo(function Filters({ filter, onChange }: { filter: Filter; onChange(filter: Filter): void }) {
  const { t } = useTranslation();
  const roster = useRoster((agents) => agents.roster);
  const sources = (useLoaded(loadSources) ?? []).filter(({ id }) => id !== "parley");

  function menu(field: Exclude<keyof Filter, "archived">, icon: LucideIcon, options: { id: string; name: string }[]) {
    const any = { id: undefined, name: t(`search.any.${field}`) };
    return (
      <span className={filter[field] ? "rounded-md bg-accent-soft [--muted:var(--accent)]" : ""}>
        <Choose
          icon={icon}
          label={t(`search.by.${field}`)}
          value={(options.find(({ id }) => id === filter[field]) ?? any).name}
          items={[any, ...options].map(({ id, name }) => ({
            label: name,
            checked: id === filter[field],
            run: () => onChange({ ...filter, [field]: id }),
          }))}
        />
      </span>
    );
  }

  return (
    <div className="flex shrink-0 flex-wrap items-center gap-0.5 border-t p-1.5">
      {menu("agent", Bot, roster?.offers.map(({ agent }) => ({ id: agent.id, name: shown(agent, "name") })) ?? [])}
      {menu("project", FolderGit2, roster?.projects ?? [])}
      {menu("source", Import, [{ id: "parley", name: "Parley" }, ...sources])}
      {menu(
        "period",
        CalendarDays,
        (Object.keys(periods) as (keyof typeof periods)[]).map((id) => ({ id, name: t(`search.periods.${id}`) })),
      )}
      <Button
        look="quiet"
        aria-pressed={Boolean(filter.archived)}
        className="h-6.5! gap-1! px-1.5! font-normal! text-xs aria-pressed:bg-accent-soft aria-pressed:text-accent"
        onClick={() => onChange({ ...filter, archived: !filter.archived })}
      >
        <Archive className="size-3.5" />
        {t("search.withArchived")}
      </Button>
    </div>
  );
});
