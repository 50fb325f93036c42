import { Target } from "lucide-react";
import { type ComponentType, memo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Item, ItemKind } from "../api/api.gen";
import { Markdown } from "../markdown/Markdown";
import { useIsTarget } from "../search/sought";
import { DelegationCard } from "../team/DelegationCard";
import { Inputs } from "../workflows/Inputs";
import { isWorkflow } from "../workflows/marks";
import { Fold } from "./Fold";
import { Notice } from "./Notice";
import { usePane } from "./open";
import { Files, Sources } from "./Returned";
import { Approval, ToolCall } from "./ToolCall";
import { FormItem, GoalChange, Plan } from "./work";

export interface ItemProps {
  item: Item;
  streaming: boolean;
  /** A card's call, or a call's card. */
  partner?: Item;
}

/** A longer message shows its start until it is unfolded, since laying out a megabyte takes seconds. */
const longMessage = 3000;

function UserMessage({ item: { id, text, via } }: ItemProps) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState<boolean>();
  if (useIsTarget(id) && whole === undefined) setWhole(true);
  const long = text.length > longMessage;
  const inputs = usePane(({ conversation }) => isWorkflow(conversation?.agent));
  return (
    <div className={`relative max-w-[88%] self-end rounded-2xl bg-hover px-3.5 py-2 ${via ? "mb-2.5 pb-3" : ""}`}>
      {(via === "steered" || via === "interrupted") && (
        <span
          data-via={via}
          className={`absolute right-3 -bottom-2.5 whitespace-nowrap rounded-full border bg-page px-2 text-[0.6875rem]/4.5 ${via === "steered" ? "text-accent" : "text-warning"}`}
        >
          {t(`queue.${via}`)}
        </span>
      )}
      {/^\/goal(\s|$)/.test(text) && (
        <Target
          role="img"
          aria-label={t("goal.title")}
          className="absolute -top-1.5 -left-1.5 rounded-full bg-page text-accent"
        />
      )}
      <div data-kind="user" data-item={id} dir="auto" className="wrap-anywhere whitespace-pre-wrap text-message">
        {long && !whole ? (
          `${text.slice(0, longMessage / 3).replace(/\p{Surrogate}$/u, "")}…`
        ) : inputs && !long ? (
          <Inputs text={text} />
        ) : (
          text
        )}
      </div>
      {long && (
        <button
          type="button"
          data-fold
          aria-expanded={Boolean(whole)}
          className="my-1 text-accent"
          onClick={() => setWhole(!whole)}
        >
          {t(whole ? "turn.showLess" : "turn.showAll")}
        </button>
      )}
    </div>
  );
}

function Answer({ item: { id, text, files, links }, streaming }: ItemProps) {
  return (
    <>
      {text && (
        <div data-kind="assistant" data-item={id} className="min-w-0 text-message">
          <Markdown text={text} streaming={streaming} />
        </div>
      )}
      {files && <Files files={files} />}
      {links && <Sources links={links} />}
    </>
  );
}

function Reasoning({ item, streaming }: ItemProps) {
  const { t } = useTranslation();
  const latestLine = item.text.slice(-160).trimEnd().split("\n").at(-1)?.replaceAll("*", "");
  return (
    <div data-kind="reasoning" data-item={item.id}>
      <Fold
        reveal={useIsTarget(item.id)}
        live={streaming}
        label={(open) => t(streaming ? "turn.thinking" : open ? "turn.hideThinking" : "turn.showThinking")}
        aside={
          streaming && (
            <span aria-hidden className="flex min-w-0 justify-end overflow-hidden whitespace-nowrap text-xs">
              {latestLine}
            </span>
          )
        }
      >
        <Markdown text={item.text} streaming={streaming} />
      </Fold>
    </div>
  );
}

export const itemViews: Record<ItemKind, ComponentType<ItemProps>> = {
  user: memo(UserMessage),
  assistant: memo(Answer),
  reasoning: memo(Reasoning),
  tool: memo(ToolCall),
  delegation: memo(DelegationCard),
  approval: memo(Approval),
  notice: memo(Notice),
  plan: memo(Plan),
  form: memo(FormItem),
  goal: memo(GoalChange),
};
