import { ChevronDown, ChevronUp, TextSearch, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Found } from "../api/api.gen";
import { formatCount } from "../i18n/format";
import { useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import { isComposing } from "../ui/keyboard";
import { report } from "../ui/toasts";
import { stopFinding, type Target, useSought } from "./sought";

const countOf = (found: Found[]) => found.reduce((sum, { count }) => sum + count, 0);

function targetAt(found: Found[], index: number): Target | undefined {
  let nth = index;
  for (const { item, place, count } of found) {
    if (nth < count) return { item, place, nth };
    nth -= count;
  }
}

/** The first match from where the reader is, or else the last before that. */
function nearest(found: Found[], conversation: string): Target | undefined {
  const view = document.querySelector(`[data-timeline="${conversation}"]`);
  const top = view?.getBoundingClientRect().top ?? 0;
  const turns = [...(view?.querySelectorAll<HTMLElement>("[data-turn]") ?? [])];
  const position = Number(turns.find((turn) => turn.getBoundingClientRect().bottom > top)?.dataset.turn ?? 0);
  const ahead = found.find(({ place }) => place.position >= position);
  return ahead ? targetAt([ahead], 0) : targetAt(found, countOf(found) - 1);
}

export function FindBar({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const { text = "", target } = useSought();
  const moment = useTimeline(({ conversation }) => `${conversation?.status} ${conversation?.lastMessageAt}`);
  const running = useTimeline(({ conversation }) => conversation?.status === "running");
  const [second, setSecond] = useState(0);
  const [answer, setAnswer] = useState<{ text: string; found: Found[] }>();
  const answered = useRef("");

  useEffect(() => {
    let wanted = Boolean(moment + second);
    let timer: number | undefined;
    api.Search.Find({ conversation, text }).then(
      (found) => {
        if (!wanted) return;
        setAnswer({ text, found });
        // A new message changes the count, and leaves the reader where they are.
        const kept = found.find(({ item }) => item === useSought.getState().target?.item);
        if (answered.current !== text || !kept) {
          useSought.setState({ target: kept ? targetAt([kept], 0) : nearest(found, conversation) });
        }
        answered.current = text;
        if (running && text) timer = setTimeout(setSecond, 1000, second + 1);
      },
      (thrown) => wanted && report(thrown),
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [conversation, text, moment, running, second]);

  const found = answer?.found ?? [];
  const total = countOf(found);
  const at = found.findIndex(({ item }) => item === target?.item);
  const index = countOf(found.slice(0, Math.max(at, 0))) + (target?.nth ?? 0);
  const step = (by: number) => total && useSought.setState({ target: targetAt(found, (index + by + total) % total) });

  return (
    <search className="flex shrink-0 items-center gap-0.5 border-b bg-panel py-1 pr-2 pl-3.5">
      <TextSearch className="text-muted" />
      <input
        data-find
        // biome-ignore lint/a11y/noAutofocus: the bar is opened to be typed in
        autoFocus
        value={text}
        aria-label={t("shortcuts.find")}
        placeholder={t("shortcuts.find")}
        spellCheck={false}
        className="h-7 min-w-0 flex-1 px-2 outline-none"
        onFocus={(event) => event.target.select()}
        onChange={(event) => useSought.setState({ text: event.target.value })}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent)) return;
          if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
        }}
      />
      <output className="min-w-14 shrink-0 whitespace-nowrap px-1 text-right text-muted text-xs tabular-nums">
        {answer?.text.trim() && (total ? `${formatCount(index + 1)} / ${formatCount(total)}` : t("search.notFound"))}
      </output>
      <IconButton icon={ChevronUp} label={t("search.previous")} disabled={!total} onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label={t("search.next")} disabled={!total} onClick={() => step(1)} />
      <IconButton icon={X} label={t("close")} onClick={stopFinding} />
    </search>
  );
}
