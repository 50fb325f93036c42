import { ChevronRight, Info } from "lucide-react";
import { type ComponentType, memo, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Item, ItemKind } from "../api/api.gen";
import { Markdown } from "../markdown/Markdown";

interface Props {
  item: Item;
  streaming: boolean;
}

/** A longer message shows its start until it is unfolded, since laying out a megabyte takes seconds. */
const longMessage = 3000;

function UserMessage({ item: { text } }: Props) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  const long = text.length > longMessage;
  return (
    <div className="max-w-[88%] rounded-2xl bg-hover px-3.5 py-2">
      <div data-kind="user" dir="auto" className="wrap-anywhere whitespace-pre-wrap text-message">
        {long && !whole ? `${text.slice(0, longMessage / 3).replace(/\p{Surrogate}$/u, "")}…` : text}
      </div>
      {long && (
        <button
          type="button"
          data-fold
          aria-expanded={whole}
          className="my-1 text-accent"
          onClick={() => setWhole(!whole)}
        >
          {t(whole ? "turn.showLess" : "turn.showAll")}
        </button>
      )}
    </div>
  );
}

function Answer({ item, streaming }: Props) {
  return (
    <div data-kind="assistant" className="min-w-0 text-message">
      <Markdown text={item.text} streaming={streaming} />
    </div>
  );
}

function Reasoning({ item, streaming }: Props) {
  const { t } = useTranslation();
  const latestLine = item.text.slice(-160).trimEnd().split("\n").at(-1)?.replaceAll("*", "");
  return (
    <Fold
      item={item}
      streaming={streaming}
      label={(open) => t(streaming ? "turn.thinking" : open ? "turn.hideThinking" : "turn.showThinking")}
    >
      {streaming && (
        <span aria-hidden className="flex min-w-0 justify-end overflow-hidden whitespace-nowrap text-xs">
          {latestLine}
        </span>
      )}
    </Fold>
  );
}

function Notice({ item }: Props) {
  const { t } = useTranslation();
  const text = item.notice ? t(`notice.${item.notice}`, { count: Number(item.values?.turns) }) : "";
  if (item.text) return <Fold item={item} streaming={false} label={() => text} />;
  return (
    <p data-kind="notice" className="flex gap-1.5 text-muted">
      <Info className="mt-0.5" />
      {text}
    </p>
  );
}

/** One line that opens to the item's text. Its children show beside the label while it is closed. */
function Fold({ item, streaming, label, children }: Props & { label(open: boolean): string; children?: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div data-kind={item.kind} className="text-muted">
      <button
        type="button"
        data-fold
        aria-expanded={open}
        className="flex max-w-full items-center gap-2 rounded text-left hover:text-ink"
        onClick={() => setOpen(!open)}
      >
        <span className={`flex items-center gap-1 ${streaming ? "shrink-0 text-accent" : ""}`}>
          <ChevronRight className={`-ml-1 ${open ? "rotate-90" : ""}`} />
          {label(open)}
        </span>
        {!open && children}
      </button>
      {open && (
        <div className="mt-1.5 ml-[0.1875rem] border-l-2 pl-3 text-sm/relaxed [--ink:var(--muted)]">
          <Markdown text={item.text} streaming={streaming} />
        </div>
      )}
    </div>
  );
}

export const itemViews: Record<ItemKind, ComponentType<Props>> = {
  user: memo(UserMessage),
  assistant: memo(Answer),
  reasoning: memo(Reasoning),
  notice: memo(Notice),
};
