import { t } from "i18next";
import { BookOpen, Bot, File, type LucideIcon, SquareSlash, TextQuote } from "lucide-react";
import { useEffect, useState } from "react";
import { shown, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Prompt, Skill } from "../api/api.gen";
import { openConversation, openDialog, openScreen, useNavigation } from "../app/navigation";
import { prefer } from "../app/preferences";
import { report } from "../ui/toasts";
import { siteOf, useSeat } from "../workspace/seat";
import { useModelMenu } from "./ModelButton";
import { useComposer } from "./state";
import type { Trigger } from "./trigger";

export interface Suggestion {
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

export function suggestionsFor({ sign, query }: Trigger, prompts: Prompt[], skills: Skill[]): Suggestion[] {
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
export function useFiles(query: string | undefined): Suggestion[] {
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

export function agentsFor(query: string): Suggestion[] {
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
