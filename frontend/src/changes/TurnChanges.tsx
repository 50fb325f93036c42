import { FileDiff, History } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Turn } from "../api/api.gen";
import { openConversation, openDialog, showChanges } from "../app/navigation";
import { usePane } from "../timeline/open";

/** The way from a turn to its changes, and the restores that were made after it. */
export function TurnChanges({ turn }: { turn: Turn }) {
  const { t } = useTranslation();
  const conversation = usePane((timeline) => timeline.id);
  // The count leaves out what a crash, or someone else's work meanwhile, puts in doubt.
  const uncounted = turn.before && (turn.after ? turn.after !== turn.before : turn.status === "interrupted");
  return (
    <>
      {(turn.changed || uncounted) && (
        <button
          type="button"
          className="flex items-center gap-1.5 self-start rounded-md border px-2 py-1 text-xs hover:bg-hover"
          onClick={() => {
            openConversation(conversation);
            showChanges({ turn: turn.id });
          }}
        >
          <FileDiff className="size-3.5 text-muted" />
          {turn.changed ? t("changes.count", { count: turn.changed }) : t("changes.title")}
        </button>
      )}
      {turn.restores?.map((restore, i) => (
        <p key={i} data-restore className="flex flex-wrap items-center gap-1.5 text-muted">
          <History />
          {t("changes.restored", { count: restore.count })}
          <button
            type="button"
            className="rounded text-accent"
            onClick={() =>
              openDialog({ name: "restore", scope: { conversation, turn: restore.turn }, target: restore.before })
            }
          >
            {t("undo")}
          </button>
        </p>
      ))}
    </>
  );
}
