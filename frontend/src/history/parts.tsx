import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../api/api.gen";
import { formatMoment } from "../i18n/format";
import { faultText } from "../ui/FaultMessage";
import { useSourceNames } from "./sources";

export function Middle({ children }: { children: ReactNode }) {
  return (
    <div className="wrap-anywhere flex min-h-0 flex-1 flex-col items-center justify-center gap-3 px-8 text-center">
      {children}
    </div>
  );
}

export function Footer({ aside, children }: { aside?: ReactNode; children?: ReactNode }) {
  return (
    <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
      <div className="mr-auto flex">{aside}</div>
      {children}
    </div>
  );
}

/** A conversation's title and facts, and why it is not imported if it is not. */
export function Described({ finding }: { finding: Finding }) {
  const { t } = useTranslation();
  const { title, source, messages, updatedAt, outcome, cause, path } = finding;
  const failed = outcome === "failed" || outcome === "missing";
  const facts = [
    useSourceNames()[source],
    messages > 0 && t("history.messages", { count: messages }),
    updatedAt > 0 && formatMoment(updatedAt),
  ];
  return (
    <span className="min-w-0 flex-1">
      <span className="flex items-baseline gap-x-3 max-sm:flex-col">
        <span className={`min-w-0 max-w-full flex-1 truncate ${outcome === "there" ? "text-muted" : ""}`}>{title}</span>
        {outcome === "grown" && <span className="shrink-0 text-accent text-xs">{t("history.grown")}</span>}
        <span className="shrink-0 text-muted text-xs tabular-nums">{facts.filter(Boolean).join(" · ")}</span>
      </span>
      {cause && (
        <span className={`wrap-anywhere block text-xs ${failed ? "text-danger" : "text-muted"}`}>
          {faultText(cause)}
        </span>
      )}
      {failed && path && <span className="wrap-anywhere block text-muted text-xs">{path}</span>}
    </span>
  );
}
