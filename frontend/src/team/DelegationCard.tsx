import { ArrowRight, Bot, PanelRight, Workflow } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAgentName } from "../agents/roster";
import { openConversation, showPanel } from "../app/navigation";
import { argumentsOf } from "../approvals/Arguments";
import { Entry } from "../approvals/Inbox";
import { usePending } from "../approvals/pending";
import { Markdown } from "../markdown/Markdown";
import type { ItemProps } from "../timeline/items";
import { usePane } from "../timeline/open";
import { ToolCall } from "../timeline/ToolCall";
import { IconButton } from "../ui/Button";
import { Inputs } from "../workflows/Inputs";
import { callsWorkflow } from "../workflows/marks";
import { State, standingOf, useEndings, useSummary } from "./state";

/** Work that was handed to another agent: how it stands now, and what it answered. */
export function DelegationCard(props: ItemProps) {
  const { t } = useTranslation();
  const { call, text, values } = props.item;
  const id = values?.child;
  const parent = usePane((timeline) => timeline.id);
  const child = useSummary(id);
  const agent = useAgentName(child?.agent);
  // A fork shows what its original delegated, and has no say in it.
  const own = child?.parent === parent;
  const { buttons, question } = useEndings(own ? child : undefined);
  const cards = usePending((pending) => pending.cards).filter(
    ({ conversation, above }) =>
      own && call?.state === "running" && [conversation, ...(above ?? [])].includes(id ?? ""),
  );
  if (!call || !id || child === null) return <ToolCall {...props} />;
  const workflow = callsWorkflow(call);
  const name = (workflow && call.title) || agent;
  const Icon = workflow ? Workflow : Bot;
  // An imported call has its own agent's names for these.
  const { task, message, prompt, description } = argumentsOf(call) ?? {};
  return (
    <div data-kind="delegation" className="flex flex-col gap-2 rounded-xl border px-3 py-2">
      <div className="flex min-h-7 flex-wrap items-center gap-x-2">
        <Icon className="text-muted" />
        <span className="min-w-0 truncate font-medium">{name}</span>
        {child && <State of={cards.length ? "waiting" : standingOf(child)} />}
        <span className="ml-auto flex items-center gap-0.5">
          {(!workflow || call.state === "running") && buttons}
          {own && (
            <IconButton
              icon={PanelRight}
              label={t("team.inPanel")}
              onClick={() => {
                openConversation(parent);
                showPanel({ tab: "agents", child: id });
              }}
            />
          )}
          <IconButton icon={ArrowRight} label={t("team.goTo", { name })} onClick={() => openConversation(id)} />
        </span>
      </div>
      {question}
      {workflow ? (
        <Inputs text={call.arguments} />
      ) : (
        <p className="wrap-anywhere line-clamp-2 text-muted">
          {String(task ?? message ?? prompt ?? description ?? child?.title ?? "").slice(0, 500)}
        </p>
      )}
      {cards.map((card) => (
        <Entry key={card.id} card={card} />
      ))}
      {text && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
        <div tabIndex={0} className="max-h-80 overflow-y-auto border-t pt-2 text-sm/relaxed">
          <Markdown text={text} streaming={false} />
        </div>
      )}
    </div>
  );
}
