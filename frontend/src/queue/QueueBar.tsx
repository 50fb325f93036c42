import { ArrowDown, ArrowUp, CalendarClock, Paperclip, Pencil, Trash2 } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Conversation, QueueChange, Queued } from "../api/api.gen";
import { focusComposer, openDialog } from "../app/navigation";
import { addToDraft } from "../composer/state";
import { formatMoment } from "../i18n/format";
import { Button } from "../ui/Button";
import { faultText } from "../ui/FaultMessage";
import { useConfirm } from "../ui/fields";
import { MoreMenu } from "../ui/MoreMenu";
import { Segmented } from "../ui/Segmented";
import { report, showToast } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";

const small = "h-6.5! px-2! text-xs";

/** The messages that wait, and how they leave. */
export function QueueBar({ conversation }: { conversation: Conversation }) {
  const { t } = useTranslation();
  const { id, status, paused, manual } = conversation;
  // Whether one can steer changes with the turn.
  const load = useCallback(async () => (status ? api.Queue.List({ id }).catch(() => []) : []), [id, status]);
  const queue = useLoaded(load, "queue") ?? [];
  const change = (what: Omit<QueueChange, "conversation">) => api.Queue.Change({ conversation: id, ...what });
  const clearing = useConfirm(t("queue.clearWarning"), () => change({ action: "clear" }).catch(report));
  if (!queue.length) return null;
  return (
    <section aria-label={t("queue.title")} className="rounded-lg border text-xs">
      <div className="flex flex-wrap items-center justify-end gap-1 py-1 pr-1 pl-3">
        <h2 className={`mr-auto font-medium ${paused ? "text-warning" : ""}`}>
          {t(paused ? "queue.paused" : "queue.title")} · {queue.length}
        </h2>
        {paused && (
          <Button look="primary" className={small} onClick={() => change({ action: "resume" }).catch(report)}>
            {t("queue.resume")}
          </Button>
        )}
        <Segmented
          label={t("queue.sending")}
          value={manual ? "manual" : "automatic"}
          options={[
            { value: "automatic", label: t("queue.automatic"), tip: t("queue.automaticTip") },
            { value: "manual", label: t("queue.manual"), tip: t("queue.manualTip") },
          ]}
          onChange={(how) => api.Conversations.Change({ id, manual: how === "manual" }).catch(report)}
        />
        <Button look="quiet" className={small} onClick={clearing.ask}>
          {t("queue.clear")}
        </Button>
      </div>
      {clearing.question}
      <ol className="max-h-[min(11rem,25vh)] overflow-y-auto">
        {queue.map((message) => (
          <Row key={message.id} conversation={conversation} message={message} />
        ))}
      </ol>
    </section>
  );
}

function Row({ conversation: { id: conversation, status }, message }: { conversation: Conversation; message: Queued }) {
  const { t } = useTranslation();
  const { id, text, attachments = [], at, missed, via, steerable, fault } = message;
  const change = (what: Omit<QueueChange, "conversation">) => api.Queue.Change({ conversation, id, ...what });
  const act = (what: Omit<QueueChange, "conversation">) => () => {
    change(what).catch(report);
    focusComposer();
  };
  const busy = status === "running" || status === "waiting";
  const remove = () =>
    change({ action: "delete" }).then(
      () => showToast({ text: t("queue.deleted"), undo: () => addToDraft(text) }),
      report,
    );
  const removal = useConfirm(t("queue.filesGo"), remove);
  const note = fault
    ? faultText(fault)
    : via
      ? t(via === "steered" ? "queue.steering" : "queue.interrupting")
      : missed && t("queue.missed");
  return (
    <li data-queued className="flex flex-wrap items-center gap-x-1.5 border-t py-0.5 pr-1 pl-3">
      <div className="min-w-0 flex-1 basis-0 py-1">
        <p className="flex items-center gap-1.5">
          {at && (
            <span className="flex shrink-0 items-center gap-1 text-accent">
              <CalendarClock role="img" aria-label={t("queue.at")} className="size-3.5" />
              {formatMoment(at)}
            </span>
          )}
          {attachments.length > 0 && <Paperclip role="img" aria-label={t("attachments.title")} className="size-3.5" />}
          <span className="truncate text-ui">
            {text.slice(0, 300) || attachments.map(({ name }) => name).join(", ")}
          </span>
        </p>
        {note && <p className={fault ? "text-danger" : missed && !via ? "text-warning" : "text-muted"}>{note}</p>}
      </div>
      {steerable && !via && (
        <Button className={small} data-tip={t("queue.steerTip")} onClick={act({ action: "steer" })}>
          {t("queue.steer")}
        </Button>
      )}
      <Button className={small} data-tip={busy ? t("queue.nowTip") : undefined} onClick={act({ action: "now" })}>
        {t(busy ? "queue.now" : "queue.send")}
      </Button>
      <MoreMenu
        label={text.slice(0, 60)}
        items={[
          { icon: Pencil, label: t("turn.edit"), run: () => openDialog({ name: "queued", conversation, message }) },
          { icon: ArrowUp, label: t("agents.earlier"), run: act({ action: "move", by: -1 }) },
          { icon: ArrowDown, label: t("agents.later"), run: act({ action: "move", by: 1 }) },
          {
            icon: Trash2,
            label: t("conversation.delete"),
            danger: true,
            run: attachments.length ? removal.ask : remove,
          },
        ]}
      />
      <div className="w-full empty:hidden">{removal.question}</div>
    </li>
  );
}
