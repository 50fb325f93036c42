import { ArrowDown } from "lucide-react";
import { memo, use, useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { api } from "../api/api";
import { useAppearance } from "../app/appearance";
import { focusComposer } from "../app/navigation";
import { copyText, openLink } from "../app/shell";
import { Grants } from "../approvals/Grants";
import { useComposer } from "../composer/state";
import { type MarkdownHost, MarkdownHostContext } from "../markdown/host";
import { useMarks } from "../search/useMarks";
import { Countdown } from "../task/Progress";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Follower } from "./follow";
import { Pane, useTimeline } from "./open";
import { TurnView } from "./TurnView";
import { useScroll } from "./useScroll";

export const Timeline = memo(function Timeline({ id }: { id: string }) {
  const follower = useMemo(() => Follower.of(id), [id]);
  useEffect(() => follower.hold(), [follower]);
  return (
    <Pane value={follower}>
      <Turns />
    </Pane>
  );
});

function Turns() {
  const { t } = useTranslation();
  const follower = use(Pane);
  const { id, entries, later, fault, conversation } = useStore(follower.store);
  const { viewport, content, away, note, follow, stay } = useScroll();
  useMarks(viewport, stay);
  const host = useMarkdownHost();
  const running = conversation?.status === "running";

  useEffect(
    () =>
      useComposer.subscribe((now, before) => now.sent !== before.sent && useTimeline.getState().id === id && follow()),
    [follow, id],
  );

  return (
    <MarkdownHostContext value={host}>
      <section
        ref={viewport}
        data-timeline={conversation && id}
        aria-label={t("turn.timeline")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
        tabIndex={0}
        className="relative h-full overflow-y-auto contain-strict [overflow-anchor:none]"
        onScroll={note}
        // Text that is being selected must hold still.
        onPointerMove={(event) => event.buttons === 1 && getSelection()?.type === "Range" && stay()}
        onWheel={(event) => event.deltaY < 0 && event.currentTarget.scrollTop > 0 && stay()}
        onClickCapture={(event) => !running && (event.target as Element).closest("[data-fold]") && stay()}
      >
        <div ref={content} className="column pt-6 pb-2">
          {entries.map((entry) => (
            <TurnView key={entry.turn.position} entry={entry} last={!later && entry === entries.at(-1)} />
          ))}
          {conversation?.status === "queued" && (
            <p className="text-muted">{t(conversation.queued ? "queue.nothingYet" : "queue.nothingAtAll")}</p>
          )}
          {conversation?.continueAt && !later && <Countdown conversation={id} until={conversation.continueAt} />}
          {conversation && !later && <Grants conversation={id} />}
          {fault && (
            <FaultMessage fault={fault}>
              <Button onClick={() => follower.watch()}>{t("retry")}</Button>
            </FaultMessage>
          )}
        </div>
      </section>
      {away && (
        <IconButton
          icon={ArrowDown}
          look="plain"
          label={t("turn.toLatest")}
          className="absolute bottom-3 left-1/2 size-8! -translate-x-1/2 rounded-full! shadow-black/15 shadow-md"
          onClick={() => {
            follow();
            focusComposer();
          }}
        />
      )}
      <p role="status" className="sr-only">
        {running
          ? t("turn.replying")
          : conversation?.status === "waiting"
            ? t("approval.waits")
            : conversation?.status === "completed" && t("turn.replied")}
      </p>
    </MarkdownHostContext>
  );
}

function useMarkdownHost(): MarkdownHost {
  const { t } = useTranslation();
  const dark = useAppearance((appearance) => appearance.dark);
  return useMemo(
    () => ({
      dark,
      openLink,
      copy: copyText,
      loadImage: (url) => api.System.FetchImage({ url }),
      labels: {
        ...t("markdown.labels", { returnObjects: true }),
        copy: t("copy"),
        copied: t("copied"),
        loadImage: (host) => t("markdown.loadImage", { host }),
        imageFailed: (host) => t("fault.bad_image", { host }),
      },
    }),
    [dark, t],
  );
}
