import { CornerLeftUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "../api/api.gen";
import { openConversation } from "../app/navigation";
import { State, standingOf, useEndings, useSummary } from "./state";

/** Above the composer of a delegated task: whose it is, and the ways to end it. */
export function ChildBar({ task }: { task: Conversation }) {
  const { t } = useTranslation();
  const parent = useSummary(task.parent);
  const { buttons, question } = useEndings(task);
  return (
    <>
      <section
        aria-label={t("team.delegated")}
        className="flex min-h-9 flex-wrap items-center gap-x-2 rounded-lg bg-panel pr-1 pl-3"
      >
        <button
          type="button"
          className="flex min-w-24 flex-1 basis-0 items-center gap-1.5 rounded text-left hover:text-accent"
          onClick={() => openConversation(task.parent)}
        >
          <CornerLeftUp className="text-muted" />
          <span className="truncate">{t("team.delegatedBy", { title: parent?.title ?? "" })}</span>
        </button>
        <State of={standingOf(task)} />
        <span className="flex gap-0.5">{buttons}</span>
      </section>
      {question}
    </>
  );
}
