import { Square, TimerReset } from "lucide-react";
import { useTranslation } from "react-i18next";
import { formatCost } from "../i18n/format";
import { stopReply, usePane } from "../timeline/open";
import type { Entry } from "../timeline/turns";
import { Button } from "../ui/Button";
import { useNow } from "../ui/useNow";

/** On a task's turn while it runs or waits: the way to stop it, and how much of its budget is used. */
export function Progress({ entry: { turn, items } }: { entry: Entry }) {
  const { t } = useTranslation();
  const id = usePane((timeline) => timeline.id);
  const { budget, usage, stopping, costBelow = 0 } = turn;
  const round = items.findLast((item) => item.round)?.round ?? 1;
  const used = [
    budget && !turn.delegates && t("task.round", { round, most: budget.rounds }),
    budget &&
      usage.cost !== undefined &&
      t("task.spent", { cost: formatCost(usage.cost + costBelow), most: formatCost(budget.cost) }),
  ];
  return (
    <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
      <Button className="h-7! px-2! text-ink" onClick={(event) => event.detail < 2 && stopReply(id)}>
        <Square className="size-2.5 fill-danger text-danger" />
        {t(stopping ? "composer.endTools" : "composer.stop")}
      </Button>
      {used.filter(Boolean).join(" · ")}
    </div>
  );
}

export function Countdown({ conversation, until }: { conversation: string; until: number }) {
  const { t } = useTranslation();
  const seconds = Math.max(0, Math.ceil((until - useNow()) / 1000));
  return (
    <div data-countdown className="mb-2 flex items-center gap-2 rounded-lg bg-accent-soft py-1 pr-1 pl-3">
      <TimerReset className="text-accent" />
      <span className="flex-1 tabular-nums">{t("task.continuing", { seconds })}</span>
      <Button className="h-7! px-2!" onClick={() => stopReply(conversation)}>
        {t("cancel")}
      </Button>
    </div>
  );
}
