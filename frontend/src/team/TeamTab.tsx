import { ArrowRight } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { useAgentName } from "../agents/roster";
import { api } from "../api/api";
import type { Conversation } from "../api/api.gen";
import { openConversation, showPanel } from "../app/navigation";
import { Timeline } from "../timeline/Timeline";
import { IconButton } from "../ui/Button";
import { useLoaded } from "../ui/useLoaded";
import { State, standingOf } from "./state";
import { type Branch, branchesOf, Rails } from "./tree";

/** What a conversation has delegated, and the timeline of one of them. */
export function TeamTab({ conversation, shown }: { conversation: string; shown?: string }) {
  const { t } = useTranslation();
  const load = useCallback(
    () => api.Delegations.Below({ id: conversation }).catch((): Conversation[] => []),
    [conversation],
  );
  const below = useLoaded(load, "conversation");
  if (!below) return null;
  const open = below.find(({ id }) => id === shown) ?? below.at(-1);
  if (!open) return <p className="p-3 text-muted">{t("team.none")}</p>;
  return (
    <>
      <div className="max-h-[30%] shrink-0 overflow-y-auto border-b">
        {branchesOf(conversation, below).map((branch) => (
          <Member key={branch.row.id} {...branch} open={branch.row === open} />
        ))}
      </div>
      <div className="relative min-h-0 flex-1">
        <Timeline key={open.id} id={open.id} />
      </div>
    </>
  );
}

function Member({ row, rails, open }: Branch & { open: boolean }) {
  const { t } = useTranslation();
  const name = useAgentName(row.agent);
  return (
    <div className={`flex h-8 items-center pr-2 ${open ? "bg-selected" : "hover:bg-hover"}`}>
      <button
        type="button"
        aria-current={open || undefined}
        className="flex h-full min-w-0 flex-1 items-center gap-1.5 pr-1 pl-3 text-left -outline-offset-2"
        onClick={() => showPanel({ tab: "agents", child: row.id })}
      >
        <Rails rails={rails.slice(1)} />
        <span className="shrink-0 font-medium">{name}</span>
        <span className="flex-1 truncate text-muted">{row.title}</span>
        <State of={standingOf(row)} />
      </button>
      <IconButton icon={ArrowRight} label={t("team.goTo", { name })} onClick={() => openConversation(row.id)} />
    </div>
  );
}
