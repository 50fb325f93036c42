import { t } from "i18next";
import { BookOpen, Bot, File, type LucideIcon, SquareSlash, TextQuote } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useState } from "react";
import { shown, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Prompt, Skill } from "../api/api.gen";
import { openConversation, openDialog, openScreen, useNavigation } from "../app/navigation";
import { prefer } from "../app/preferences";
import { report } from "../ui/toasts";
import { siteOf, useSeat } from "../workspace/seat";
import { useModelMenu } from "./ModelButton";
import { useComposer } from "./sending";
import { type Trigger, triggerAt } from "./trigger";

interface Suggestion {
  icon: LucideIcon;
  name: string;
  about: string;
  /** What replaces the typed sign and query. */
  text: string;
  run?(): void;
}

const commands = {
  new: () => openConversation(""),
  model: () => useModelMenu.setState(true),
  fast: () => prefer({ depth: "fast" }),
  deep: () => prefer({ depth: "deep" }),
  search: () => useComposer.setState({ search: true }),
  agents: () => openScreen("agents"),
  inbox: () => openScreen("inbox"),
  settings: () => openDialog({ name: "settings", tab: "general" }),
};

function suggestionsFor({ sign, query }: Trigger, prompts: Prompt[], skills: Skill[]): Suggestion[] {
  const all: Suggestion[] = skills.map(({ name, description }) => ({
    icon: BookOpen,
    name,
    about: description,
    text: `$${name} `,
  }));
  if (sign === "/") {
    const names = Object.keys(commands) as (keyof typeof commands)[];
    const own = useSeat.getState().controls?.commands ?? [];
    all.unshift(
      ...own.map(({ name, description }) => ({ icon: SquareSlash, name, about: description, text: `/${name} ` })),
      ...names
        .filter((name) => !own.some((command) => command.name === name))
        .map((name) => ({
          icon: SquareSlash,
          name,
          about: t(`commands.${name}`),
          text: "",
          run: commands[name],
        })),
      ...prompts.map(({ name, text }) => ({ icon: TextQuote, name, about: text.slice(0, 200), text })),
    );
  }
  const wanted = query.toLowerCase();
  return all.filter(({ name }) => name.toLowerCase().startsWith(wanted) || name.toLowerCase().includes(`-${wanted}`));
}

/** The workspace's files that match. The last answer shows until the next has come. */
function useFiles(query: string | undefined): Suggestion[] {
  const [paths, setPaths] = useState<string[]>([]);
  useEffect(() => {
    if (query === undefined) return setPaths((old) => (old.length ? [] : old));
    let current = true;
    const site = siteOf(useNavigation.getState().conversation, useSeat.getState().where);
    api.Workspaces.Find({ site, query }).then((found) => current && setPaths(found), report);
    return () => {
      current = false;
    };
  }, [query]);
  return paths.map((path) => ({
    icon: File,
    name: path.slice(path.lastIndexOf("/") + 1),
    about: path.slice(0, path.lastIndexOf("/") + 1),
    text: /\s/.test(path) ? `@"${path}" ` : `@${path} `,
  }));
}

function agentsFor(query: string): Suggestion[] {
  return (useRoster.getState().roster?.offers ?? [])
    .map(({ agent }) => ({ agent, name: shown(agent, "name") }))
    .filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()))
    .map(({ agent, name }) => ({
      icon: Bot,
      name,
      about: [t("team.delegateTo"), shown(agent, "description")].filter(Boolean).join(" · "),
      text: `@${name} `,
      run: () => useComposer.setState(({ mentions }) => ({ mentions: { ...mentions, [`@${name}`]: agent.id } })),
    }));
}

const tabs = ["files", "agents"] as const;

/** The menu that /, $ and @ open. While it shows nothing, every key keeps its usual meaning. */
export function useSuggestions(box: RefObject<HTMLTextAreaElement | null>) {
  const [trigger, setTrigger] = useState<Trigger>();
  const [stock, setStock] = useState<[Prompt[], Skill[]]>([[], []]);
  const [at, setAt] = useState(0);
  const triggered = trigger !== undefined && trigger.sign !== "@";
  const files = useFiles(trigger?.sign === "@" ? trigger.query : undefined);
  const [picked, setPicked] = useState<(typeof tabs)[number]>();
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
    // biome-ignore lint/a11y/noStaticElementInteractions: this only leaves the focus in the box
    <div className="floating absolute inset-x-0 bottom-full mb-1.5" onMouseDown={(event) => event.preventDefault()}>
      {tabbed && (
        <div role="tablist" className="flex items-center gap-1 border-b p-1">
          {tabs.map((one) => (
            <button
              key={one}
              type="button"
              role="tab"
              tabIndex={-1}
              aria-selected={one === tab}
              className="h-7 rounded px-2.5 text-muted aria-selected:bg-selected aria-selected:text-ink"
              onClick={() => setPicked(one)}
            >
              {t(`team.tabs.${one}`)}
            </button>
          ))}
          <span aria-hidden className="ml-auto pr-2 pointer-coarse:hidden text-muted text-xs">
            ← →
          </span>
        </div>
      )}
      {!active && <p className="px-3 py-2 text-muted">{t("panel.noMatch")}</p>}
      <div
        id="suggestions"
        role="listbox"
        tabIndex={-1}
        hidden={!active}
        aria-label={t("commands.title")}
        className="max-h-72 overflow-y-auto p-1"
      >
        {suggestions.map((suggestion, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box keeps the focus, and has the keys
          <div
            key={`${suggestion.name} ${suggestion.text}`}
            ref={(row) => void (suggestion === active && row?.scrollIntoView({ block: "nearest" }))}
            id={suggestion === active ? "suggestion" : undefined}
            role="option"
            tabIndex={-1}
            aria-selected={suggestion === active}
            className="flex h-8 cursor-default items-center gap-2.5 rounded px-2 aria-selected:bg-accent-soft"
            onPointerMove={() => setAt(index)}
            onClick={() => pick(suggestion)}
          >
            <suggestion.icon className="text-muted" />
            <span className="shrink-0 font-medium">{suggestion.name}</span>
            <span className="truncate text-muted">{suggestion.about}</span>
          </div>
        ))}
      </div>
    </div>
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
