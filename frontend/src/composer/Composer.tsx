import { Bot, Hourglass, Pencil, WifiOff, X } from "lucide-react";
import { type KeyboardEvent, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useRoster } from "../agents/roster";
import { touchOnly } from "../app/appearance";
import { useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { isRefused, useChips } from "../attachments/chips";
import { useIntake } from "../attachments/intake";
import { sourceOfAgent } from "../history/sources";
import { isWorking, useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { isComposing } from "../ui/keyboard";
import { later } from "../ui/later";
import { Controls, useObstacle } from "./Controls";
import { useDrafts } from "./drafts";
import { send } from "./sending";
import { mentionsIn, stopEditing, type, useComposer } from "./state";
import { useBox } from "./useBox";
import { useRecall } from "./useRecall";
import { useSuggestions } from "./useSuggestions";

const Tray = later(async () => (await import("../attachments/Tray")).Tray);
const Refusals = later(async () => (await import("../attachments/Tray")).Refusals);

const SeatBar = later(async () => (await import("../workspace/SeatBar")).SeatBar);
const QueueBar = later(async () => (await import("../queue/QueueBar")).QueueBar);
const ChildBar = later(async () => (await import("../team/ChildBar")).ChildBar);
const ImportedBar = later(async () => (await import("../history/ImportedBar")).ImportedBar);
const GoalBar = later(async () => (await import("../coding/GoalBar")).GoalBar);

function OnItsWay({ why, text }: { why: string; text: string }) {
  return (
    <p role="status" className="flex items-center gap-2 px-1 text-muted">
      <Hourglass />
      <span className="shrink-0">{why}</span>
      <span className="truncate text-ink">{text.slice(0, 200)}</span>
    </p>
  );
}

export function Composer() {
  const { t } = useTranslation();
  const id = useNavigation((navigation) => navigation.conversation);
  const { editing, fault: sendFault, held, doubted, mentions, box: boxKey } = useComposer();
  const intakeFault = useIntake((intake) => intake.fault);
  const refusals = useChips((chips) => chips.some(isRefused));
  const files = useChips((chips) => !chips.every(isRefused)) || Boolean(editing?.attachments.length);
  const text = useDrafts(({ texts }) => editing?.text ?? texts[id] ?? "");
  const fault = useDrafts((drafts) => sendFault ?? intakeFault ?? drafts.fault);
  const running = useTimeline(isWorking);
  const conversation = useTimeline((timeline) => timeline.conversation);
  const goal = conversation?.goal;
  const source = sourceOfAgent(conversation?.agent);
  const delegates = mentionsIn(text, mentions).map(([mention]) => mention.slice(1));
  const connected = useRoster(({ roster }) => roster !== undefined);
  const sendKey = usePreferences((preferences) => preferences.sendKey);
  const obstacle = useObstacle();
  const recall = useRecall(id);
  const box = useBox(text, boxKey);
  const suggestions = useSuggestions(box);

  useEffect(() => {
    const afterLaunch = setTimeout(Tray.preload, 500);
    return () => clearTimeout(afterLaunch);
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event.nativeEvent) || suggestions.onKeyDown(event)) return;
    const modified = event.ctrlKey || event.metaKey;
    const pages = { PageUp: -1, PageDown: 1 }[event.key];
    // A keyboard on the screen has no other way to a new line.
    if (event.key === "Enter" && (modified || (event.shiftKey === (sendKey === "shiftEnter") && !touchOnly()))) {
      event.preventDefault();
      if (!obstacle) send();
    } else if (pages && !modified && event.currentTarget.scrollHeight <= event.currentTarget.clientHeight + 1) {
      event.preventDefault();
      const timeline = document.querySelector("[data-timeline]");
      timeline?.scrollBy(0, pages * 0.85 * timeline.clientHeight);
    } else if (event.key === "Escape") stopEditing();
    else if (!editing) recall(event);
  }

  return (
    <div className="column flex shrink-0 flex-col gap-2 pb-4">
      {fault && !(fault.code === "busy" && !running) && <FaultMessage fault={fault} />}
      {refusals && <Refusals />}
      {doubted?.conversation === id ? (
        <OnItsWay why={t("connection.checking")} text={doubted.text} />
      ) : (
        held[id] && (
          <OnItsWay why={t(held[id].for === "files" ? "attachments.held" : "worktree.making")} text={held[id].text} />
        )
      )}
      {obstacle === "composer.offline" && (
        <p role="status" className="flex items-center gap-2 px-1 text-warning">
          <WifiOff />
          {t(obstacle)}
        </p>
      )}
      {conversation?.delegation && <ChildBar task={conversation} />}
      {source && !conversation?.delegation && <ImportedBar source={source} />}
      {conversation?.queued && <QueueBar key={`queue ${id}`} conversation={conversation} />}
      {goal && <GoalBar key={id} conversation={id} goal={goal} />}
      <div className="-mb-1 min-h-6.5">{connected && <SeatBar />}</div>
      <div className="relative rounded-xl border border-line-strong bg-raised focus-within:border-accent">
        {suggestions.menu}
        {editing && (
          <div className="flex items-center gap-1.5 pt-1.5 pr-1.5 pl-3.5 text-accent text-xs">
            <Pencil className="size-3.5" />
            <span className="flex-1">{t("composer.editing")}</span>
            <IconButton icon={X} label={t("shortcuts.cancelEdit")} onClick={stopEditing} />
          </div>
        )}
        {delegates.length > 0 && (
          <p className="flex items-center gap-1.5 px-3.5 pt-2.5 text-accent text-xs">
            <Bot className="size-3.5" />
            {t("team.goesTo", { names: delegates.join(", ") })}
          </p>
        )}
        {files && <Tray />}
        <textarea
          key={boxKey}
          ref={box}
          data-composer
          // biome-ignore lint/a11y/noAutofocus: typing is what the window opens for
          autoFocus={!touchOnly()}
          rows={1}
          aria-label={t("composer.label")}
          placeholder={t(
            obstacle === "fault.task_ended" ? obstacle : running ? "queue.placeholder" : "composer.placeholder",
          )}
          className="block max-h-[calc(var(--visible,100vh)*0.4)] w-full resize-none px-3.5 pt-3 pb-1.5 text-message outline-none"
          {...suggestions.aria}
          onInput={({ currentTarget }) => {
            type(currentTarget.value);
            suggestions.onTyped(currentTarget);
          }}
          onKeyDown={onKeyDown}
          onPointerDown={suggestions.close}
          onBlur={suggestions.close}
        />
        <Controls empty={!files && !/\S/.test(text)} />
      </div>
    </div>
  );
}
