import { t } from "i18next";
import { useMemo } from "react";
import { create } from "zustand";
import { api } from "../api/api";
import type { Agent, Model, Offer, Roster, Turn } from "../api/api.gen";
import { listen } from "../api/connection";
import { openConversation } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { groupOf, useGroups } from "../groups/groups";
import { sourceOfAgent, useSourceNames } from "../history/sources";
import { en } from "../i18n/en";
import { isAdmin } from "../people/me";
import { useTimeline } from "../timeline/open";
import { report } from "../ui/toasts";
import { isWorkflow } from "../workflows/marks";

interface Agents {
  /** Undefined until the runtime has answered. */
  roster?: Roster;
  /** The agent last picked or talked to. None at launch, which means the first card. */
  picked?: string;
  /** The agent that takes the open conversation over with the next message. */
  heir?: string;
}

export const useRoster = create<Agents>(() => ({}));

let latest = 0;

export async function loadRoster(): Promise<void> {
  const mine = ++latest;
  const roster = await api.Agents.List();
  if (mine === latest || !useRoster.getState().roster) useRoster.setState({ roster });
}

const reload = () => loadRoster().catch(report);
listen({
  reload,
  events: (events) => events.some(({ type }) => ["providers", "agents", "workflows"].includes(type)) && reload(),
});

/** Picks up models that were added elsewhere, such as by `ollama pull`. The old list serves if this fails. */
export function freshenModels(services = false): void {
  if (isAdmin()) api.Providers.Freshen({ services }).catch(() => {});
}

listen({ reload: () => setTimeout(freshenModels, 2000) });
addEventListener("focus", () => useRoster.getState().roster && freshenModels());

// Looking for coding agents starts the user's shell, which need not slow the launch.
listen({ reload: () => setTimeout(() => isAdmin() && api.Coding.Known().catch(() => {}), 1500) });

export const blankAgent: Agent = {
  ...{ id: "", name: "", description: "", instructions: "", replyStyle: "", project: "", position: 0, allowChat: true },
  ...{ defaultModel: "", models: [], tools: [], servers: [], skills: [], keys: {}, rules: {} },
};

useTimeline.subscribe(({ conversation, entries }, before) => {
  const { heir } = useRoster.getState();
  if (heir && (conversation?.id !== before.conversation?.id || conversation?.agent === heir))
    useRoster.setState({ heir: undefined });
  if (!conversation || conversation.id === before.conversation?.id) return;
  if (sourceOfAgent(conversation.agent) || isWorkflow(conversation.agent)) return;
  useRoster.setState({ picked: conversation.agent });
  const last = entries.at(-1)?.turn;
  const compared = groupOf(useGroups.getState().groups, conversation.id)?.compared;
  if (last && !last.coding && (conversation.task || compared)) adopt(last);
});

/** Puts a turn's depth in the composer, and its model if its agent is a card. */
function adopt({ agent, model, depth }: Turn): void {
  const isCard = useRoster.getState().roster?.offers.some((offer) => offer.agent.id === agent && offer.agent.allowChat);
  const { models } = usePreferences.getState();
  prefer({ depth, models: isCard && model ? { ...models, [agent]: model } : models });
}

/** Opens a new conversation with an agent. */
export function chatWith(id: string): void {
  useRoster.setState({ picked: id });
  openConversation("");
}

export function cardsOf(roster: Roster): Offer[] {
  return roster.offers.filter(({ agent }) => agent.allowChat);
}

/** Who answers the open conversation or a new one, and with what. */
interface Answerer {
  /** The agent's id, even if it has been deleted. */
  id: string;
  /** Undefined once the agent has been deleted, or when there is no card. */
  offer?: Offer;
  models: Model[];
  model?: Model;
}

function answerer(
  { roster, picked, heir }: Agents,
  opened: { agent?: string; lastModel?: string },
  remembered: Record<string, string>,
): Answerer | undefined {
  if (!roster) return undefined;
  const cards = cardsOf(roster);
  // An imported conversation that has no agent here goes on with the one that a new conversation would have.
  const own = sourceOfAgent(opened.agent) ? undefined : opened.agent;
  const open = { ...opened, agent: opened.agent && (heir ?? own) };
  // With no model connected, only a coding agent can answer.
  const first = cards.find(({ agent, usual }) => usual && (roster.models.length || agent.coding)) ?? cards[0];
  const offer = open.agent
    ? roster.offers.find(({ agent }) => agent.id === open.agent)
    : (cards.find(({ agent }) => agent.id === picked) ?? first);
  const id = open.agent ?? offer?.agent.id ?? "";
  const allowed = new Set(offer?.models);
  const models = roster.models.filter(({ ref }) => (offer ? allowed.has(ref) : id));
  const find = (wanted: string | undefined) => models.find(({ ref }) => ref === wanted);
  // A remembered model that is gone gives way to the agent's default. A deleted agent's conversation keeps its last.
  const model = offer
    ? (find(remembered[id]) ?? find(offer.defaultModel))
    : (find(useOrphanModel.getState()) ?? find(open.lastModel) ?? models[0]);
  return { id, offer, models, model };
}

/** The model picked in the open conversation, if its agent has been deleted. */
const useOrphanModel = create<string | undefined>(() => undefined);
useTimeline.subscribe((now, before) => now.id !== before.id && useOrphanModel.setState(undefined, true));

export function useAnswerer(): Answerer | undefined {
  const agents = useRoster();
  const agent = useTimeline(({ conversation }) => conversation?.agent);
  const lastModel = useTimeline(({ entries }) => entries.at(-1)?.turn.model);
  const remembered = usePreferences(({ models }) => models);
  const orphanModel = useOrphanModel();
  return useMemo(
    () => answerer(agents, { agent, lastModel }, remembered),
    [agents, agent, lastModel, remembered, orphanModel],
  );
}

/** Who would answer a message sent now, which can be before the runtime has started. */
export async function currentAnswerer(): Promise<Answerer | undefined> {
  if (!useRoster.getState().roster) await loadRoster();
  const { conversation, entries } = useTimeline.getState();
  const open = { agent: conversation?.agent, lastModel: entries.at(-1)?.turn.model };
  return answerer(useRoster.getState(), open, usePreferences.getState().models);
}

export function pickModel({ id, offer }: Answerer, ref: string): void {
  if (offer) prefer({ models: { ...usePreferences.getState().models, [id]: ref } });
  else useOrphanModel.setState(ref, true);
}

/** The agents that Parley ships with speak the reader's language, for as long as their words are unchanged. */
export function starterText(agent: string, field: "name" | "description", text: string): string {
  const id = agent.replace(/-.*/, "") as keyof typeof en.starters;
  return en.starters[id]?.[field] === text ? t(`starters.${id}.${field}`) : text;
}

export function shown(agent: Agent | undefined, field: "name" | "description"): string {
  if (!agent) return t("agents.deleted");
  return agent.coding && !agent[field] ? t("coding.title") : starterText(agent.id, field, agent[field]);
}

export function tagOf({ tag, project }: Offer): string {
  return tag === "project" ? project.name : t(`agents.${tag}`);
}

export function useAgentName(id: string | undefined): string {
  const offers = useRoster(({ roster }) => roster?.offers);
  const behind = useRoster(({ roster }) => roster?.names?.[id ?? ""]);
  const source = sourceOfAgent(id);
  const sources = useSourceNames(source !== undefined);
  if (source) return sources[source] ?? "";
  if (id && behind) return starterText(id, "name", behind);
  if (offers && isWorkflow(id)) return t("workflows.workflow");
  return id && offers ? shown(offers.find(({ agent }) => agent.id === id)?.agent, "name") : "";
}
