import { ChevronDown, ChevronLeft, ChevronRight, Pencil, RefreshCw } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useAnswerer } from "../agents/roster";
import type { Item, Turn } from "../api/api.gen";
import { openConversation } from "../app/navigation";
import { startEditing } from "../composer/state";
import { formatCost, formatCount, formatDuration, formatMoment } from "../i18n/format";
import { ModelPicker } from "../models/ModelPicker";
import { IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { ForkButton } from "./ForkButton";
import { regenerate, usePane } from "./open";
import { answerOf, type Entry } from "./turns";

export function UserActions({ turn, message, changeable }: { turn: Turn; message: Item; changeable: boolean }) {
  const { t } = useTranslation();
  const id = usePane((timeline) => timeline.id);
  function edit() {
    openConversation(id);
    startEditing(turn, message);
  }
  return (
    <div className="revealed mt-0.5 flex">
      {message.text && <CopyButton text={message.text} />}
      {changeable && (
        <>
          <IconButton icon={RefreshCw} label={t("turn.regenerate")} onClick={() => regenerate(id, turn)} />
          <IconButton icon={Pencil} label={t("turn.edit")} onClick={edit} />
        </>
      )}
    </div>
  );
}

interface ReplyProps {
  entry: Entry;
  changeable: boolean;
  /** True for a version that the conversation did not go on from. */
  aside: boolean;
  onVersion(version: number): void;
}

export function ReplyActions({ entry, changeable, aside, onVersion }: ReplyProps) {
  const { t } = useTranslation();
  const { turn } = entry;
  const answer = answerOf(entry);
  // The row keeps its height while the reply runs, so nothing jumps when it ends.
  if (turn.status === "running" || turn.live) return <div className="-mt-1.5 h-7" />;
  return (
    <div className="-mt-1.5 -ml-1.5 flex min-h-7 flex-wrap items-center text-muted text-xs">
      {turn.versions > 1 && <Versions turn={turn} onVersion={onVersion} />}
      {aside && <span className="mr-2 text-warning">{t("turn.notChosen")}</span>}
      <div className="revealed flex min-w-0 flex-wrap items-center">
        {answer && <CopyButton text={answer} />}
        {changeable && <Regenerate turn={turn} />}
        <ForkButton turn={turn} />
        <Facts turn={turn} />
      </div>
    </div>
  );
}

function Versions({ turn: { version, versions }, onVersion }: { turn: Turn; onVersion(version: number): void }) {
  const { t } = useTranslation();
  // aria-disabled keeps the focus on a button that has reached the end.
  const step = (to: number) => {
    const exists = to >= 1 && to <= versions;
    return { "aria-disabled": !exists, onClick: () => exists && onVersion(to) };
  };
  return (
    <span className="flex items-center tabular-nums">
      <IconButton icon={ChevronLeft} label={t("turn.previousVersion")} {...step(version - 1)} />
      {version}/{versions}
      <IconButton icon={ChevronRight} label={t("turn.nextVersion")} {...step(version + 1)} />
    </span>
  );
}

function Regenerate({ turn }: { turn: Turn }) {
  const { t } = useTranslation();
  const id = usePane((timeline) => timeline.id);
  const models = useAnswerer()?.models ?? [];
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={RefreshCw} label={t("turn.regenerate")} onClick={() => regenerate(id, turn)} />
      {!turn.coding && models.some(({ ref }) => ref !== turn.model) && (
        <ModelPicker
          models={models}
          current={turn.model}
          open={open}
          onOpenChange={setOpen}
          onPick={(model) => regenerate(id, turn, model)}
        >
          {(button) => (
            <IconButton
              icon={ChevronDown}
              label={t("turn.regenerateWith")}
              className="-ml-1 w-5! *:size-3.5"
              {...button}
            />
          )}
        </ModelPicker>
      )}
    </>
  );
}

function Facts({
  turn: { agent, agentName, coding, profile, modelName, depth, startedAt, endedAt, usage, fill, costBelow },
}: {
  turn: Turn;
}) {
  const { t } = useTranslation();
  const tokens = usage.input + usage.output;
  const present = usePane(({ conversation }) => conversation?.agent);
  const facts = [
    agent !== present && agentName,
    profile,
    modelName,
    !coding && depth === "deep" && t("composer.deep"),
    formatMoment(startedAt),
    endedAt && endedAt > startedAt && formatDuration(endedAt - startedAt),
    tokens > 0 && t("turn.tokens", { tokens: formatCount(tokens) }),
    fill?.size && t("work.fill", { percent: Math.round((100 * fill.used) / fill.size) }),
    usage.cost !== undefined && formatCost(usage.cost),
    costBelow && t("team.cost", { cost: formatCost(costBelow) }),
  ];
  return (
    <span data-facts data-tip={tokens > 0 ? t("turn.usage", { ...usage }) : undefined} className="px-1.5">
      {facts.filter(Boolean).join(" · ")}
    </span>
  );
}
