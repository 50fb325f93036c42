import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Item, Turn } from "../api/api.gen";
import { formatSpan } from "../i18n/format";
import { fillIn, isSkimmed } from "./open";

/** How many of a turn's steps are drawn at first, and how many more at each click. */
const portion = 100;
/** How many are drawn once they come so fast that none stays from one drawing to the next. */
const glimpse = 10;

/** A turn in a workspace folds to its last answer once it is done. It gives the line above the steps, and those that show. */
export function useSteps(turn: Turn, steps: Item[]): { heading: ReactNode; shown: Item[] } {
  const { t } = useTranslation();
  const [unfolded, setUnfolded] = useState<boolean>();
  const [most, setMost] = useState(portion);
  const latest = steps.at(-1)?.seq ?? 0;
  const [drawn, setDrawn] = useState(latest);
  if (latest !== drawn) {
    setDrawn(latest);
    if (latest - drawn > most) setMost(glimpse);
  }
  if (!turn.path) return { heading: null, shown: steps };

  const active = turn.status === "running" || turn.status === "waiting";
  const answer = steps.findLast(({ kind }) => kind === "assistant");
  const outcome = steps.filter((item) => item === answer || item.kind === "notice" || item.kind === "goal");
  const foldable = !active && (outcome.length < steps.length || isSkimmed(turn));
  const open = !foldable || (unfolded ?? turn.status !== "completed");
  const shown = open
    ? steps.filter((item, at) => at >= steps.length - most || item.card?.answer === "waiting")
    : outcome;
  const worked = turn.endedAt
    ? t("work.worked", { time: formatSpan(turn.endedAt - turn.startedAt) })
    : t("work.steps.title");
  const label = [turn.agentName, active ? t(turn.status === "waiting" ? "work.waiting" : "work.thinking") : worked]
    .filter(Boolean)
    .join(" · ");

  const heading = (
    <>
      <div data-worked className="flex items-center gap-2 text-muted">
        {foldable ? (
          <button
            type="button"
            data-fold
            aria-expanded={open}
            className="flex items-center gap-1 rounded hover:text-ink"
            onClick={() => {
              setUnfolded(!open);
              fillIn(turn);
            }}
          >
            <ChevronRight className={`-ml-1 ${open ? "rotate-90" : ""}`} />
            {label}
          </button>
        ) : (
          <span className={turn.status === "waiting" ? "text-warning" : ""}>{label}</span>
        )}
        {turn.status === "running" && <Clock since={turn.startedAt} />}
      </div>
      {open && (shown.length < steps.length || isSkimmed(turn)) && (
        <button
          type="button"
          data-fold
          className="self-start rounded text-accent"
          onClick={() => {
            setMost(most + portion);
            fillIn(turn);
          }}
        >
          {t("work.earlier")}
        </button>
      )}
    </>
  );
  return { heading, shown };
}

function Clock({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now - since >= 1000 && <span className="text-xs tabular-nums">{formatSpan(now - since)}</span>;
}
