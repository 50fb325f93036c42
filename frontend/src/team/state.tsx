import {
  Ban,
  Check,
  CheckCheck,
  CircleAlert,
  CircleStop,
  Gauge,
  LoaderCircle,
  type LucideIcon,
  ShieldAlert,
  Unplug,
} from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Conversation } from "../api/api.gen";
import { listen } from "../api/connection";
import { Button } from "../ui/Button";
import { useConfirm } from "../ui/fields";
import { report } from "../ui/toasts";

const looks = {
  running: [LoaderCircle, "animate-spin text-accent"],
  waiting: [ShieldAlert, "text-warning"],
  done: [Check, "text-success"],
  failed: [CircleAlert, "text-danger"],
  limited: [Gauge, "text-warning"],
  interrupted: [Unplug, "text-warning"],
  stopped: [CircleStop, "text-muted"],
  accepted: [CheckCheck, "text-success"],
  cancelled: [Ban, "text-muted"],
} satisfies Record<string, [LucideIcon, string]>;

export type Standing = keyof typeof looks;

export function standingOf({ status, delegation, continueAt, limited, source }: Conversation): Standing {
  // Nobody accepted an imported sub-agent's work.
  if (source && delegation?.state === "accepted") return "done";
  if (delegation && delegation.state !== "open") return delegation.state;
  if (status === "running" || continueAt) return "running";
  if (status === "waiting" || status === "queued") return "waiting";
  if (status === "completed") return limited ? "limited" : "done";
  return status === "superseded" ? "stopped" : status;
}

export function State({ of, count }: { of: Standing; count?: number }) {
  const { t } = useTranslation();
  const [Icon, colour] = looks[of];
  return (
    <span data-standing={of} className="flex shrink-0 items-center gap-1 text-muted text-xs">
      <Icon className={`size-3.5 ${colour}`} />
      {[count, t(`team.${of}`)].filter(Boolean).join(" ")}
    </span>
  );
}

/** A conversation's summary as it changes, or null once it is known to be gone. */
export function useSummary(id: string | undefined): Conversation | null | undefined {
  const [summary, setSummary] = useState<Conversation | null>();
  useEffect(() => {
    if (!id) return;
    let heard = false;
    const reload = () => {
      heard = false;
      const take = (got: Conversation | null) => heard || setSummary(got);
      api.Conversations.Get({ id }).then(take, () => take(null));
    };
    reload();
    return listen({
      reload,
      events(events) {
        const last = events.findLast((e) => e.conversation === id && (e.summary || e.type === "deleted"));
        if (!last) return;
        heard = true;
        setSummary(last.summary ?? null);
      },
    });
  }, [id]);
  return summary && summary.id !== id ? undefined : summary;
}

/** Accept and Cancel, for a task that is open. */
export function useEndings(task: Conversation | null | undefined) {
  const { t } = useTranslation();
  const id = task?.id ?? "";
  const cancelling = useConfirm(
    t("team.cancelWarning"),
    () => api.Delegations.Cancel({ id }).catch(report),
    t("team.confirmCancel"),
  );
  const busy = task?.status === "running" || task?.status === "waiting";
  const buttons = task?.delegation?.state === "open" && (
    <>
      {!busy && (
        <Button
          className="h-7! px-2!"
          data-tip={t("team.acceptTip")}
          onClick={() => api.Delegations.Accept({ id }).catch(report)}
        >
          {t("team.accept")}
        </Button>
      )}
      <Button look="quiet" className="h-7! px-2!" onClick={cancelling.ask}>
        {t("team.cancel")}
      </Button>
    </>
  );
  return { buttons, question: cancelling.question };
}
