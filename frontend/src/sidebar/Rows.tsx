import { Check, CircleAlert, GitFork, ListEnd, LoaderCircle, ShieldAlert, Star } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { VList, type VListHandle } from "virtua";
import type { Conversation } from "../api/api.gen";
import { focusOn, openConversation, useNavigation } from "../app/navigation";
import { Rails } from "../team/tree";
import { openMenuBeside } from "../ui/MoreMenu";
import { ConversationMenu } from "./ConversationMenu";
import { loadMore } from "./conversations";
import { Heading } from "./Heading";
import { type Line, startsBlock } from "./lines";
import { SelectionMenu, select, toggleSelected, useSelection } from "./selection";
import { useDragging } from "./useDragging";

export function Rows({ lines }: { lines: Line[] }) {
  const dragging = useDragging();
  const list = useRef<VListHandle>(null);
  const open = useNavigation((navigation) => navigation.conversation);
  const selection = useSelection();
  const [focused, setFocused] = useState("");
  // The list is one stop for Tab, and the arrow keys move within it.
  const stops = lines.flatMap(({ kind }, at) => (kind === "conversation" ? [at] : []));
  const stop = stops.find((at) => lines[at]?.key === (focused || open)) ?? stops[0] ?? 0;
  const openAt = useRef(-1);
  openAt.current = lines.findIndex(({ key }) => key === open);

  useEffect(() => {
    if (open && openAt.current >= 0) list.current?.scrollToIndex(openAt.current, { align: "nearest" });
  }, [open]);

  function move(event: KeyboardEvent, from: number) {
    if (event.key === "Escape") select([]);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const next = step && lines[stops[stops.indexOf(from) + step] ?? -1];
    if (!next) return;
    event.preventDefault();
    setFocused(next.key);
    focusOn(`[data-conversation="${next.key}"]`);
  }

  function click(event: MouseEvent, row: Conversation, at: number) {
    const from = lines.findIndex(({ key }) => key === (selection.at(-1)?.id ?? open));
    const between = lines.slice(Math.min(from, at), Math.max(from, at) + 1);
    if (event.shiftKey && from >= 0)
      select(between.flatMap((line) => (line.kind === "conversation" ? [line.row] : [])));
    else if (event.ctrlKey || event.metaKey || selection.length) toggleSelected(row);
    else openConversation(row.id);
  }

  return (
    <div {...dragging()} className="h-full">
      <VList
        ref={list}
        data={lines}
        keepMounted={[stop]}
        onScroll={(offset) =>
          list.current && offset + 2 * list.current.viewportSize > list.current.scrollSize && loadMore()
        }
      >
        {(line, at) => (
          <div
            key={line.key}
            data-line
            style={{ paddingTop: startsBlock(lines, at) ? "0.5rem" : 0 }}
            {...dragging(line)}
          >
            {line.kind === "conversation" ? (
              <Row
                row={line.row}
                depth={line.depth}
                rails={line.rails}
                open={line.key === open}
                selected={selection.some(({ id }) => id === line.key)}
                onClick={(event) => click(event, line.row, at)}
                tabStop={at === stop}
                onKeyDown={(event) => move(event, at)}
              />
            ) : (
              <Heading line={line} />
            )}
          </div>
        )}
      </VList>
    </div>
  );
}

interface RowProps {
  row: Conversation;
  depth: number;
  rails: boolean[];
  open: boolean;
  selected: boolean;
  onClick(event: MouseEvent): void;
  tabStop: boolean;
  onKeyDown(event: KeyboardEvent): void;
}

function Row({ row, depth, rails, open, selected, tabStop, onClick, onKeyDown }: RowProps) {
  const { t } = useTranslation();
  const tabIndex = tabStop ? 0 : -1;
  return (
    <div
      className={`reveals mr-3.5 mb-px ml-2 flex h-8 items-center rounded-md pr-1 ${selected ? "bg-accent-soft" : open ? "bg-selected" : "hover:bg-hover"}`}
    >
      <button
        type="button"
        data-conversation={row.id}
        aria-current={open ? "page" : undefined}
        tabIndex={tabIndex}
        className="flex h-full min-w-0 flex-1 select-none items-center gap-1.5 rounded-md text-left"
        style={{ paddingLeft: `${0.5 + 1.25 * depth}rem` }}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onContextMenu={openMenuBeside}
      >
        <Rails rails={rails} />
        {selected && <Check role="img" aria-label={t("groups.isSelected")} className="size-3.5 text-accent" />}
        {row.forkOf && <GitFork role="img" aria-label={t("fork.is")} className="size-3.5 text-muted" />}
        {row.starred && (
          <Star role="img" aria-label={t("sidebar.starred")} className="size-3.5 fill-accent text-accent" />
        )}
        <span className={`flex-1 truncate ${row.unread ? "font-semibold" : ""}`}>{row.title}</span>
        {row.queued && (
          <ListEnd
            role="img"
            aria-label={t("queue.title")}
            className={`size-3.5 ${row.paused ? "text-warning" : "text-muted"}`}
          />
        )}
        {row.status === "running" && (
          <LoaderCircle role="img" aria-label={t("turn.replying")} className="size-3.5 animate-spin text-accent" />
        )}
        {row.status === "waiting" && (
          <ShieldAlert role="img" aria-label={t("approval.waits")} className="text-warning" />
        )}
        {(row.status === "failed" || row.status === "interrupted") && (
          <CircleAlert role="img" aria-label={t("sidebar.unfinished")} className="size-3.5 text-muted" />
        )}
        {row.unread > 0 && (
          <span
            role="img"
            aria-label={t("sidebar.unread", { count: row.unread })}
            className="min-w-4 rounded-full bg-accent-fill px-1 text-center font-medium text-[0.6875rem]/4 text-white"
          >
            {row.unread}
          </span>
        )}
      </button>
      {selected ? (
        <SelectionMenu tabIndex={tabIndex} className="revealed collapses" />
      ) : (
        <ConversationMenu conversation={row} tabIndex={tabIndex} className="revealed collapses" />
      )}
    </div>
  );
}
