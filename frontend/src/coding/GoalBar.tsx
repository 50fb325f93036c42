import { Check, type LucideIcon, Pause, Pencil, Play, Target, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Goal, GoalAction } from "../api/api.gen";
import { focusComposer } from "../app/navigation";
import { formatCount, formatSpan } from "../i18n/format";
import { IconButton } from "../ui/Button";
import { ignoreComposing } from "../ui/keyboard";
import { report } from "../ui/toasts";

/** What the agent works towards, with the controls that it declares. */
export function GoalBar({ conversation, goal }: { conversation: string; goal: Goal }) {
  const { t } = useTranslation();
  const [edit, setEdit] = useState<string>();
  const { phase, objective, seconds, tokens, budget, turns, actions = [] } = goal;
  const steer = (action: GoalAction) => api.Coding.SteerGoal({ conversation, action, objective: edit });
  const button = (action: GoalAction, icon: LucideIcon, run: () => unknown = () => steer(action).catch(report)) =>
    actions.includes(action) && <IconButton icon={icon} label={t(`goal.${action}`)} onClick={run} />;
  function endEdit() {
    setEdit(undefined);
    focusComposer();
  }
  const figures = [
    seconds && formatSpan(seconds * 1000),
    tokens && t("turn.tokens", { tokens: [tokens, budget ?? 0].filter(Boolean).map(formatCount).join(" / ") }),
    turns && t("goal.turns", { count: turns }),
  ];
  return (
    <section
      aria-label={t("goal.title")}
      className="@container flex min-h-9 flex-wrap items-center gap-x-2 rounded-lg bg-panel pr-1 pl-3"
    >
      <Target className={phase === "active" ? "text-accent" : phase === "complete" ? "text-success" : "text-warning"} />
      <span className="shrink-0 font-medium">{t(`goal.phases.${phase}`)}</span>
      {edit === undefined ? (
        <>
          <span
            data-tip={objective}
            className="@max-lg:order-last min-w-0 flex-1 @max-lg:basis-full truncate @max-lg:pb-1.5"
          >
            {objective}
          </span>
          <span className="@max-lg:flex-1 truncate text-muted text-xs">{figures.filter(Boolean).join(" · ")}</span>
          <span className="flex">
            {button("set", Pencil, () => setEdit(objective))}
            {phase === "active" ? button("pause", Pause) : phase !== "complete" && button("resume", Play)}
            {button("clear", X)}
          </span>
        </>
      ) : (
        <form
          className="flex flex-1 @max-lg:basis-full items-center gap-1 py-0.5"
          onSubmit={(event) => {
            event.preventDefault();
            steer("set").then(endEdit, report);
          }}
        >
          <input
            // biome-ignore lint/a11y/noAutofocus: the user has just asked to edit it
            autoFocus
            className="field"
            aria-label={t("goal.set")}
            value={edit}
            onChange={({ target }) => setEdit(target.value)}
            onKeyDown={(event) => (event.key === "Escape" ? endEdit() : ignoreComposing(event))}
          />
          <IconButton type="submit" icon={Check} label={t("save")} disabled={!edit.trim()} />
          <IconButton icon={X} label={t("cancel")} onClick={endEdit} />
        </form>
      )}
    </section>
  );
}
