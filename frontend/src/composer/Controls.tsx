import { ArrowUp, CalendarClock, ChevronUp, Columns2, Globe, Paperclip, Square } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAnswerer } from "../agents/roster";
import { useConnection } from "../api/connection";
import { focusComposer, openDialog } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { useOnline } from "../app/shell";
import { attachChosen } from "../attachments/intake";
import { useAdmin } from "../people/me";
import { isWorking, stopReply, useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import { later } from "../ui/later";
import { MoreMenu } from "../ui/MoreMenu";
import { Segmented } from "../ui/Segmented";
import { isWorkflow } from "../workflows/marks";
import { useSeat } from "../workspace/seat";
import { ModelButton } from "./ModelButton";
import { send } from "./sending";
import { searches, useComposer } from "./state";

const BudgetButton = later(async () => (await import("../task/Budget")).BudgetButton);

/** Why nothing can be sent now, if so. */
export function useObstacle() {
  const answerer = useAnswerer();
  const online = useOnline();
  const ended = useTimeline(({ conversation }) => (conversation?.delegation?.state ?? "open") !== "open");
  if (useConnection(({ state }) => state === "lost")) return "connection.lost";
  if (answerer?.offer?.withheld) return "fault.admins_only";
  if (ended) return "fault.task_ended";
  if (answerer && !answerer.id) return "agents.noCards";
  if (answerer && !answerer.model && !answerer.offer?.agent.coding && !isWorkflow(answerer.id))
    return "composer.noModel";
  if (answerer?.model && !answerer.model.local && !online) return "composer.offline";
}

export function Controls({ empty }: { empty: boolean }) {
  const { t } = useTranslation();
  const conversation = useTimeline((timeline) => timeline.conversation);
  const fresh = useTimeline(({ id }) => !id);
  // A task is stopped on its turn.
  const running = useTimeline(isWorking) && !conversation?.task;
  const asTask = useComposer(({ task }) => task);
  const editing = useComposer((composer) => composer.editing !== undefined);
  const coding = useAnswerer()?.offer?.agent.coding;
  const stopping = useTimeline(({ entries }) => entries.at(-1)?.turn.stopping);
  const depth = usePreferences((preferences) => preferences.depth);
  const obstacle = useObstacle();
  // Each rival would get a worktree, which is never a member's.
  const inFolder = useSeat(({ where }) => Boolean(conversation ? conversation.workspace.path : where));
  const ways = useAdmin() || !inFolder ? (["schedule", "compare"] as const) : (["schedule"] as const);
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 p-2 pt-1">
      <IconButton icon={Paperclip} label={t("shortcuts.attach")} className="-mr-1.5" onClick={attachChosen} />
      <SearchSwitch />
      {fresh && !coding && (
        <Segmented
          label={t("task.kind")}
          value={asTask ? "task" : "chat"}
          onChange={(kind) => useComposer.setState({ task: kind === "task" })}
          options={[
            { value: "chat", label: t("task.chat"), tip: t("task.chatTip") },
            { value: "task", label: t("task.title"), tip: t("task.tip") },
          ]}
        />
      )}
      {(conversation?.task || (fresh && asTask && !coding)) && (
        <BudgetButton conversation={conversation} coding={Boolean(coding)} />
      )}
      <div className={`flex min-w-0 flex-1 items-center gap-2 ${coding ? "basis-16" : "basis-64"}`}>
        <div className="flex min-w-0 flex-1 justify-end">
          <ModelButton />
        </div>
        {!coding && (
          <Segmented
            label={t("composer.depth")}
            value={depth}
            onChange={(next) => prefer({ depth: next })}
            options={[
              { value: "fast", label: t("composer.fast"), tip: t("composer.fastTip") },
              { value: "deep", label: t("composer.deep"), tip: t("composer.deepTip") },
            ]}
          />
        )}
        <MoreMenu
          icon={ChevronUp}
          name={t("queue.ways")}
          label={t("queue.ways")}
          className="-mx-1.5"
          items={ways.map((name) => ({
            icon: name === "schedule" ? CalendarClock : Columns2,
            label: t(name === "schedule" ? "queue.later" : "compare.title"),
            hint: empty || editing ? t("queue.writeFirst") : undefined,
            run: empty || editing ? focusComposer : () => openDialog({ name }),
          }))}
        />
        {running && obstacle !== "connection.lost" ? (
          <IconButton
            icon={Square}
            look="danger"
            label={t(stopping ? "composer.endTools" : "composer.stop")}
            className="*:size-3 *:fill-current"
            // The second click of a double click is not meant for this.
            onClick={(event) => event.detail < 2 && stopReply()}
          />
        ) : (
          <IconButton
            icon={ArrowUp}
            look="primary"
            label={t("composer.send")}
            data-tip={t(obstacle === "connection.lost" ? "connection.cannotSend" : (obstacle ?? "composer.send"))}
            aria-disabled={obstacle !== undefined || empty}
            onClick={() => {
              if (!obstacle) send();
              focusComposer();
            }}
          />
        )}
      </div>
    </div>
  );
}

function SearchSwitch() {
  const { t } = useTranslation();
  const offer = useAnswerer()?.offer;
  const chosen = useComposer(({ search }) => search);
  const last = useTimeline(({ entries }) => entries.at(-1)?.turn.search);
  if (!offer || offer.agent.coding) return null;
  const on = searches(chosen, last, offer);
  return (
    <IconButton
      icon={Globe}
      label={t("builtIn.web_search.title")}
      aria-pressed={on}
      className={on ? "bg-accent-soft text-accent!" : ""}
      onClick={() => {
        useComposer.setState({ search: !on });
        focusComposer();
      }}
    />
  );
}
