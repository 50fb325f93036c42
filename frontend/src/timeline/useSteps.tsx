import { ChevronRight } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { useTranslation } from "react-i18next";
import { starterText } from "../agents/roster";
import type { Item, ItemKind, Turn } from "../api/api.gen";
import { formatSpan } from "../i18n/format";
import { useSought } from "../search/sought";
import { useNow } from "../ui/useNow";
import { isWork } from "./follow";
import { Pane } from "./open";

/** How many of a turn's steps are drawn at first, and how many more at each click. */
const portion = 100;
/** How many are drawn once they come so fast that none stays from one drawing to the next. */
const glimpse = 10;
/** The calls that Parley runs for a coding agent are numbered from here, and placed by their time. */
const ownCalls = 2 ** 30;
/** What stays in sight beside the answer. */
const lasting: ItemKind[] = ["notice", "goal", "user", "delegation"];

/** Work folds to its last answer once it is done. It gives the line above the steps, and those that show. */
export function useSteps(turn: Turn, items: Item[]): { heading: ReactNode; shown: Item[]; footing?: ReactNode } {
  const { t } = useTranslation();
  const follower = use(Pane);
  const steps = (items.at(-1)?.seq ?? 0) < ownCalls ? items : items.toSorted((a, b) => a.createdAt - b.createdAt);
  const [unfolded, setUnfolded] = useState<boolean>();
  const [most, setMost] = useState(portion);
  const latest = steps.findLast(({ seq }) => seq < ownCalls)?.seq ?? 0;
  const [drawn, setDrawn] = useState(latest);
  if (latest !== drawn) {
    setDrawn(latest);
    if (latest - drawn > most) setMost(glimpse);
  }
  const sought = useSought(({ target }) =>
    target?.place.position === turn.position ? steps.find(({ id }) => id === target.item) : undefined,
  );
  // The step that a search last led to stays in sight.
  const [found, setFound] = useState<string>();
  if (sought && sought.id !== found) {
    setFound(sought.id);
    if (sought !== steps.findLast(({ kind }) => kind === "assistant")) setUnfolded(true);
  }
  if (!isWork(turn)) return { heading: null, shown: steps };

  const active = turn.status === "running" || turn.status === "waiting";
  const answer = steps.findLast(({ kind }) => kind === "assistant");
  const outcome = steps.filter((item) => item === answer || (lasting.includes(item.kind) && !item.values?.step));
  const foldable = !active && (outcome.length < steps.length || follower.skimmed.has(turn.id));
  const open = !foldable || (unfolded ?? turn.status !== "completed");
  const foundAt = found ? steps.findIndex(({ id }) => id === found) : -1;
  const from = Math.min(steps.length, foundAt < 0 ? Infinity : foundAt) - most;
  const to = foundAt < 0 ? Infinity : foundAt + most;
  const shown = open
    ? steps.filter((item, at) => (at >= from && at <= to) || item.card?.answer === "waiting")
    : outcome;
  const worked =
    turn.endedAt && turn.endedAt > turn.startedAt
      ? t("work.worked", { time: formatSpan(turn.endedAt - turn.startedAt) })
      : foldable && t("work.steps.title");
  const label = [
    turn.workflow
      ? t(turn.status === "completed" ? "workflows.answeredBy" : "workflows.named", { name: turn.workflow })
      : turn.agentName && starterText(turn.agent, "name", turn.agentName),
    active ? t(turn.status === "waiting" ? "work.waiting" : turn.workflow ? "team.running" : "work.thinking") : worked,
  ]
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
              follower.fillIn(turn);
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
      {open && (from > 0 || follower.skimmed.has(turn.id)) && (
        <button
          type="button"
          data-fold
          className="self-start rounded text-accent"
          onClick={() => {
            setMost(most + portion);
            follower.fillIn(turn);
          }}
        >
          {t("work.earlier")}
        </button>
      )}
    </>
  );
  const footing = open && to < steps.length - 1 && (
    <button type="button" data-fold className="self-start rounded text-accent" onClick={() => setMost(most + portion)}>
      {t("work.later")}
    </button>
  );
  return { heading, shown, footing };
}

function Clock({ since }: { since: number }) {
  const now = useNow();
  return now - since >= 1000 && <span className="text-xs tabular-nums">{formatSpan(now - since)}</span>;
}
