import { ArrowUp, Pencil, Square, WifiOff, X } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useConnection } from "../api/connection";
import { useNavigation } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { useOnline } from "../app/shell";
import { useAgent, useModel } from "../models/agents";
import { stopReply, useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { isComposing } from "../ui/keyboard";
import { Segmented } from "../ui/Segmented";
import { useDrafts } from "./drafts";
import { ModelButton } from "./ModelButton";
import { send, stopEditing, type, useComposer } from "./sending";
import { useRecall } from "./useRecall";

/** Why nothing can be sent now, if so. */
function useObstacle() {
  const agent = useAgent();
  const model = useModel();
  const online = useOnline();
  if (useConnection(({ state }) => state === "lost")) return "connection.lost";
  if (agent && !model) return "composer.noModel";
  if (model && !model.local && !online) return "composer.offline";
}

export function Composer() {
  const { t } = useTranslation();
  const id = useNavigation((navigation) => navigation.conversation);
  const { editing, fault: sendFault } = useComposer();
  const text = useDrafts(({ texts }) => editing?.text ?? texts[id] ?? "");
  const fault = useDrafts((drafts) => sendFault ?? drafts.fault);
  const running = useTimeline(({ conversation }) => conversation?.status === "running");
  const { sendKey, depth } = usePreferences();
  const obstacle = useObstacle();
  const recall = useRecall(id);
  const box = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    if (!box.current) return;
    const { style } = box.current;
    style.height = "";
    if (text) style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter" && (event.shiftKey === (sendKey === "shiftEnter") || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      if (!obstacle) send();
    } else if (event.key === "Escape") stopEditing();
    else if (!editing) recall(event);
  }

  return (
    <div className="column flex shrink-0 flex-col gap-2 pb-4">
      {fault && !(fault.code === "busy" && !running) && <FaultMessage fault={fault} />}
      {obstacle === "composer.offline" && (
        <p role="status" className="flex items-center gap-2 px-1 text-warning">
          <WifiOff />
          {t(obstacle)}
        </p>
      )}
      <div className="rounded-xl border border-line-strong bg-raised focus-within:border-accent">
        {editing && (
          <div className="flex items-center gap-1.5 pt-1.5 pr-1.5 pl-3.5 text-accent text-xs">
            <Pencil className="size-3.5" />
            <span className="flex-1">{t("composer.editing")}</span>
            <IconButton icon={X} label={t("shortcuts.cancelEdit")} onClick={stopEditing} />
          </div>
        )}
        <textarea
          ref={box}
          data-composer
          // biome-ignore lint/a11y/noAutofocus: typing is what the window opens for
          autoFocus
          rows={1}
          dir="auto"
          value={text}
          aria-label={t("composer.label")}
          placeholder={t("composer.placeholder")}
          className="block max-h-[40vh] w-full resize-none px-3.5 pt-3 pb-1.5 text-message outline-none"
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="flex items-center justify-end gap-2 p-2 pt-1">
          <ModelButton />
          <Segmented
            label={t("composer.depth")}
            value={depth}
            onChange={(next) => prefer({ depth: next })}
            options={[
              { value: "fast", label: t("composer.fast"), tip: t("composer.fastTip") },
              { value: "deep", label: t("composer.deep"), tip: t("composer.deepTip") },
            ]}
          />
          {running && obstacle !== "connection.lost" ? (
            <IconButton
              icon={Square}
              look="danger"
              label={t("composer.stop")}
              className="*:size-3 *:fill-current"
              // The second click of a double click on Send is not meant for this.
              onClick={(event) => event.detail < 2 && stopReply()}
            />
          ) : (
            <IconButton
              icon={ArrowUp}
              look="primary"
              label={t("composer.send")}
              data-tip={t(obstacle ?? "composer.send")}
              aria-disabled={obstacle !== undefined || !text.trim()}
              onClick={() => {
                if (!obstacle) send();
                box.current?.focus();
              }}
            />
          )}
        </div>
      </div>
    </div>
  );
}
