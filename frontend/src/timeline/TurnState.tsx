import { CircleStop, LoaderCircle, SkipForward, Unplug } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useAnswerer } from "../agents/roster";
import { api } from "../api/api";
import type { Activity, Turn } from "../api/api.gen";
import { mending } from "../settings/mending";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { report } from "../ui/toasts";
import { isWork } from "./follow";
import { regenerate, usePane } from "./open";
import type { Entry } from "./turns";

/** What a turn is waiting for, or how it ended if not well. */
export function TurnState({ entry: { turn, items }, latest }: { entry: Entry; latest: boolean }) {
  const { t } = useTranslation();
  const id = usePane((timeline) => timeline.id);
  const open = usePane(({ conversation }) => (conversation?.delegation?.state ?? "open") === "open") && latest;
  const retry = open && !turn.budget && <Button onClick={() => regenerate(id, turn)}>{t("retry")}</Button>;
  const goOn = open && isWork(turn) && !turn.workflow && <Continue />;

  if (turn.error) {
    const mend = mending(turn.error.code);
    return (
      <FaultMessage fault={turn.error}>
        {open && (
          <>
            {retry && <RetryWithPicked turn={turn} />}
            {retry}
            {goOn}
            {mend && <Button onClick={mend}>{t("settings.open")}</Button>}
          </>
        )}
      </FaultMessage>
    );
  }
  switch (turn.status) {
    case "interrupted":
      return (
        <div className="flex flex-wrap items-center gap-2.5 rounded-lg bg-warning-soft px-3 py-2">
          <Unplug className="text-warning" />
          <p className="min-w-40 flex-1">{t("turn.interrupted")}</p>
          {retry}
          {goOn}
        </div>
      );
    case "stopped":
      return (
        <Line icon={<CircleStop />}>
          {t("turn.stopped")}
          {goOn}
        </Line>
      );
    case "superseded":
      return <Line icon={<SkipForward />}>{t("queue.superseded")}</Line>;
    case "completed":
      return (
        items.some(({ notice }) => notice === "round_limit" || notice === "cost_limit") && goOn && <div>{goOn}</div>
      );
    case "running": {
      const spinner = <LoaderCircle className="animate-spin" />;
      if (turn.activity && turn.activity.kind !== "retrying")
        return <Line icon={spinner}>{t(turn.coding ? "coding.starting" : `turn.${turn.activity.kind}`)}</Line>;
      const toolsRun = items.some(({ call }) => call?.state === "running");
      if (turn.stopping && toolsRun) return <Line icon={<CircleStop />}>{t("turn.stopping")}</Line>;
      if (turn.activity) {
        return (
          <Line icon={spinner}>
            <Retrying activity={turn.activity} />
          </Line>
        );
      }
      const silent =
        !isWork(turn) &&
        !turn.delegates &&
        !toolsRun &&
        !["assistant", "reasoning"].includes(items.at(-1)?.kind ?? "") &&
        !items.some(({ card }) => card?.answer === "waiting");
      return silent && <Line icon={spinner}>{t("turn.waiting", { model: turn.modelName })}</Line>;
    }
  }
}

/** The advice is often to choose another model, which the user does in the composer. */
function RetryWithPicked({ turn }: { turn: Turn }) {
  const { t } = useTranslation();
  const id = usePane((timeline) => timeline.id);
  const picked = useAnswerer()?.model;
  if (!picked || turn.coding || picked.ref === turn.model) return null;
  return (
    <Button look="primary" onClick={() => regenerate(id, turn, picked.ref)}>
      {t("turn.retryWith", { model: picked.name })}
    </Button>
  );
}

/** Goes on from what was done, where Retry would start the turn again. */
function Continue() {
  const { t } = useTranslation();
  const conversation = usePane(({ id }) => id);
  const goOn = () => api.Conversations.Send({ conversation, text: t("work.continue") }).catch(report);
  return <Button onClick={goOn}>{t("work.continue")}</Button>;
}

function Line({ icon, children }: { icon: ReactNode; children: ReactNode }) {
  return (
    <p className="flex items-center gap-2 text-muted">
      {icon}
      {children}
    </p>
  );
}

function Retrying({ activity: { at = 0, attempt, attempts, cause } }: { activity: Activity }) {
  const { t } = useTranslation();
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((at - Date.now()) / 1000);
  const why = t(cause?.code === "rate_limited" ? "turn.rateLimited" : "turn.faltered", {
    provider: cause?.values?.provider,
  });
  return t(seconds > 0 ? "turn.retryingIn" : "turn.retrying", { why, seconds, attempt, attempts });
}
