import { Check, ChevronRight, CircleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../api/api.gen";
import { formatCount } from "../i18n/format";
import { type Group, importable } from "./groups";
import { Described } from "./parts";

interface Ticks {
  ticked: Set<Finding>;
  setTicked(ticked: Set<Finding>): void;
}

export function TickFor({ some, label, ticked, setTicked }: Ticks & { some: Finding[]; label: string }) {
  const open = some.filter(importable);
  const on = open.filter((finding) => ticked.has(finding)).length;
  return (
    <input
      type="checkbox"
      aria-label={label}
      className="tick disabled:opacity-45"
      disabled={!open.length}
      checked={on > 0 && on === open.length}
      ref={(box) => {
        if (box) box.indeterminate = on > 0 && on < open.length;
      }}
      onChange={({ target }) => {
        const next = new Set(ticked);
        for (const finding of open) next[target.checked ? "add" : "delete"](finding);
        setTicked(next);
      }}
    />
  );
}

interface HeadingProps extends Ticks {
  group: Group;
  open: boolean;
  onToggle(): void;
}

export function GroupHeading({ group: { folder, members }, open, onToggle, ...ticks }: HeadingProps) {
  const { t } = useTranslation();
  const name = folder.split(/[\\/]/).findLast(Boolean) ?? (folder || t("history.noProject"));
  return (
    <div data-import-group className="mx-3 mt-1 flex h-8 items-center gap-2.5 rounded-md pl-2 hover:bg-hover">
      <TickFor some={members} label={name} {...ticks} />
      <button
        type="button"
        aria-expanded={open}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md pr-2 text-left"
        onClick={onToggle}
      >
        <span className="max-w-[60%] shrink-0 truncate font-semibold">{name}</span>
        <ChevronRight className={`-ml-1 size-3 text-muted ${open ? "rotate-90" : ""}`} />
        <span className="min-w-0 flex-1 truncate text-muted text-xs">{folder}</span>
        <span className="shrink-0 text-muted text-xs tabular-nums">
          {members.every(({ outcome }) => outcome === "there") && `${t("history.outcome.there")} · `}
          {formatCount(members.length)}
        </span>
      </button>
    </div>
  );
}

export function FindingRow({ finding, ...ticks }: Ticks & { finding: Finding }) {
  const Mark = finding.outcome === "there" ? Check : CircleAlert;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: TickFor makes one
    <label
      data-finding={finding.outcome}
      className={`relative mx-3 flex gap-2.5 rounded-md py-1.5 pr-2 pl-8.5 ${importable(finding) ? "hover:bg-hover" : ""}`}
    >
      <span className="flex h-5 items-center">
        {importable(finding) ? (
          <TickFor some={[finding]} label={finding.title} {...ticks} />
        ) : (
          <Mark className={Mark === Check ? "text-muted" : "text-danger"} />
        )}
      </span>
      <Described finding={finding} />
    </label>
  );
}
