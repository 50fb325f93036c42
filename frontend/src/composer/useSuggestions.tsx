import { type KeyboardEvent, type RefObject, useEffect, useState } from "react";
import { api } from "../api/api";
import type { Prompt, Skill } from "../api/api.gen";
import { report } from "../ui/toasts";
import { SuggestionMenu, type Tab } from "./SuggestionMenu";
import { agentsFor, type Suggestion, suggestionsFor, useFiles } from "./suggestions";
import { type Trigger, triggerAt } from "./trigger";

/** The menu that /, $ and @ open. While it shows nothing, every key keeps its usual meaning. */
export function useSuggestions(box: RefObject<HTMLTextAreaElement | null>) {
  const [trigger, setTrigger] = useState<Trigger>();
  const [stock, setStock] = useState<[Prompt[], Skill[]]>([[], []]);
  const [at, setAt] = useState(0);
  const triggered = trigger !== undefined && trigger.sign !== "@";
  const files = useFiles(trigger?.sign === "@" ? trigger.query : undefined);
  const [picked, setPicked] = useState<Tab>();
  const mentioned = trigger?.sign === "@" ? { files, agents: agentsFor(trigger.query) } : undefined;
  const tabbed = mentioned && files.length + mentioned.agents.length > 0;
  const tab = picked ?? (files.length ? "files" : "agents");
  const suggestions = triggered ? suggestionsFor(trigger, ...stock) : (mentioned?.[tab] ?? []);
  if (!trigger && picked) setPicked(undefined);
  const active = suggestions[Math.min(at, suggestions.length - 1)];

  useEffect(() => {
    if (!triggered) return;
    Promise.all([api.Settings.Get(), api.Tools.Skills()]).then(
      ([{ prompts }, { skills }]) => setStock([prompts, skills]),
      report,
    );
  }, [triggered]);

  function pick({ text, run }: Suggestion) {
    if (!trigger || !box.current) return;
    box.current.setSelectionRange(trigger.start, trigger.start + 1 + trigger.query.length);
    // Unlike setting the value, this can be undone.
    document.execCommand(text ? "insertText" : "delete", false, text);
    setTrigger(undefined);
    run?.();
  }

  /** Reports whether the key was for the menu. */
  function onKeyDown(event: KeyboardEvent): boolean {
    const step = { ArrowUp: suggestions.length - 1, ArrowDown: 1 }[event.key];
    if (tabbed && /^Arrow(Left|Right)$/.test(event.key)) setPicked(event.key === "ArrowLeft" ? "files" : "agents");
    else if (active && step !== undefined) setAt((suggestions.indexOf(active) + step) % suggestions.length);
    else if (active && !event.shiftKey && (event.key === "Enter" || event.key === "Tab")) pick(active);
    else {
      if (/^(Arrow|Home|End|Escape|Enter)/.test(event.key)) setTrigger(undefined);
      if (!(active || tabbed) || event.key !== "Escape") return false;
    }
    event.preventDefault();
    return true;
  }

  const menu = (active || tabbed) && (
    <SuggestionMenu
      suggestions={suggestions}
      active={active}
      tab={tabbed ? tab : undefined}
      onTab={setPicked}
      onPoint={setAt}
      onPick={pick}
    />
  );

  return {
    menu,
    onKeyDown,
    close: () => setTrigger(undefined),
    aria: active && { "aria-controls": "suggestions", "aria-activedescendant": "suggestion" },
    onTyped({ value, selectionEnd }: HTMLTextAreaElement) {
      setTrigger(triggerAt(value, selectionEnd));
      setAt(0);
    },
  };
}
