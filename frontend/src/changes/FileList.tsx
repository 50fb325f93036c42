import type { ReactElement } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import type { Diff } from "../api/api.gen";
import { DiffTitle } from "./DiffLines";

const mostDrawn = 50;

/** A short list is as tall as its rows, which wrap. A long one draws only what shows. */
export function FileList<T>(props: { rows: T[]; className: string; children(row: T): ReactElement }) {
  const { rows, className, children } = props;
  if (rows.length <= mostDrawn) return <div className={`overflow-y-auto ${className}`}>{rows.map(children)}</div>;
  return (
    <div className={`h-80 ${className}`}>
      <VList data={rows}>{children}</VList>
    </div>
  );
}

export function FileTitle({ diff, foreign }: { diff: Diff; foreign?: boolean }) {
  const { t } = useTranslation();
  return (
    <span className="min-w-0 flex-1 py-1">
      <span className="flex items-center gap-2">
        <DiffTitle diff={diff} />
      </span>
      {foreign && <span className="block text-warning text-xs">{t("changes.foreign")}</span>}
    </span>
  );
}
