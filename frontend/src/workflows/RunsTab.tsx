import { ChevronLeft } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { formatMoment } from "../i18n/format";
import { State } from "../team/state";
import { Button } from "../ui/Button";
import { Run, standingOfRun } from "./Run";
import { useRuns } from "./useRuns";

export function RunsTab({ id }: { id: string }) {
  const { t } = useTranslation();
  const { runs, older } = useRuns(id);
  const [opened, setOpened] = useState<string>();
  const open = runs?.find(({ turn }) => turn.id === opened);
  if (!runs) return null;
  if (runs.length === 0) return <p className="text-muted">{t("workflows.noRuns")}</p>;
  if (open) {
    return (
      <>
        <Button autoFocus look="quiet" className="-ml-3 self-start" onClick={() => setOpened(undefined)}>
          <ChevronLeft />
          {t("workflows.allRuns")}
        </Button>
        <Run conversation={open.conversation} turn={open.turn} />
      </>
    );
  }
  return (
    <>
      <ul aria-label={t("workflows.tabs.runs")} className="-mx-2">
        {runs.map(({ turn, message }) => (
          <li key={turn.id}>
            <button
              type="button"
              className="flex h-8 w-full items-center gap-3 rounded-md px-2 text-left hover:bg-hover"
              onClick={() => setOpened(turn.id)}
            >
              <span className="shrink-0 text-muted text-xs tabular-nums">{formatMoment(turn.startedAt)}</span>
              <span className="flex-1 truncate">{message === "{}" ? t("workflows.noInputs") : message}</span>
              <State of={standingOfRun(turn)} />
            </button>
          </li>
        ))}
      </ul>
      {older && (
        <Button className="self-start" onClick={older}>
          {t("workflows.olderRuns")}
        </Button>
      )}
    </>
  );
}
