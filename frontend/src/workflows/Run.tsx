import { ArrowRight } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { api } from "../api/api";
import type { Item, Turn } from "../api/api.gen";
import { openConversation } from "../app/navigation";
import { Card } from "../approvals/Card";
import { Entry } from "../approvals/Inbox";
import { usePending } from "../approvals/pending";
import { formatCost, formatDuration, formatMoment } from "../i18n/format";
import { Markdown } from "../markdown/Markdown";
import { type Standing, State } from "../team/state";
import { Follower } from "../timeline/follow";
import { Pane, stopReply } from "../timeline/open";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useLoaded } from "../ui/useLoaded";
import { Inputs } from "./Inputs";
import { Steps } from "./Steps";

export function standingOfRun({ status }: Turn): Standing {
  if (status === "completed") return "done";
  return status === "superseded" ? "stopped" : status === "queued" ? "waiting" : status;
}

/** All of a turn's items. Its conversation's follower has the latest of them as they change, and the rest are read. */
function useRun(conversation: string, known: Turn) {
  const follower = useMemo(() => Follower.of(conversation), [conversation]);
  useEffect(() => follower.hold(), [follower]);
  const live = useStore(follower.store, ({ entries }) => entries.find(({ turn }) => turn.id === known.id));
  const turn = live?.turn ?? known;
  const stage = `${Boolean(live)} ${turn.status}`;
  const read = useLoaded(useCallback(() => api.Workflows.Steps({ id: known.id }), [known.id, stage]));
  const items = useMemo(() => {
    const bySeq = new Map<number, Item>([...(read ?? []), ...(live?.items ?? [])].map((item) => [item.seq, item]));
    return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
  }, [read, live]);
  return { follower, turn, items };
}

/** One run: what it was given, each step, what it waits for, and how it ended. */
export function Run({ conversation, turn: known }: { conversation: string; turn: Turn }) {
  const { t } = useTranslation();
  const { follower, turn, items } = useRun(conversation, known);
  const { status, startedAt, endedAt, usage } = turn;
  const active = status === "running" || status === "waiting";
  const cards = usePending((pending) => pending.cards).filter(
    (card) => active && [card.conversation, ...(card.above ?? [])].includes(conversation),
  );
  const message = items.find(({ seq }) => seq === 0);
  const answer = items.findLast(({ kind }) => kind === "assistant");
  const facts = [
    formatMoment(startedAt),
    !active && endedAt && formatDuration(endedAt - startedAt),
    usage.cost !== undefined && formatCost(usage.cost),
  ];
  return (
    <Pane value={follower}>
      <div data-run={status} className="flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-x-3">
          <State of={cards.length ? "waiting" : standingOfRun(turn)} />
          <span className="flex-1 text-muted text-xs">{facts.filter(Boolean).join(" · ")}</span>
          {active && <Button onClick={() => stopReply(conversation)}>{t("workflows.stop")}</Button>}
          <Button look="quiet" className="-mr-3" onClick={() => openConversation(conversation)}>
            {t("workflows.openConversation")}
            <ArrowRight />
          </Button>
        </div>
        {cards.map((card) =>
          card.conversation === conversation && !card.card.form ? (
            <Card key={card.id} {...card} />
          ) : (
            <Entry key={card.id} card={card} />
          ),
        )}
        {turn.error && <FaultMessage fault={turn.error} />}
        {answer && (
          <Part title={t("workflows.result")}>
            <div data-result className="min-w-0 text-message">
              <Markdown text={answer.text} streaming={false} />
            </div>
          </Part>
        )}
        {message && (
          <Part title={t("workflows.input")}>
            <div className="rounded-lg bg-panel p-2.5">
              <Inputs text={message.text} />
            </div>
          </Part>
        )}
        <Part title={t("workflows.steps")}>
          <Steps steps={items.filter(({ values }) => Number(values?.line) > 0)} latest={status !== "completed"} />
        </Part>
      </div>
    </Pane>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-1.5">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </section>
  );
}
