import { create } from "zustand";
import { api } from "../api/api";
import type { Agent, Model } from "../api/api.gen";
import { listen } from "../api/connection";
import { prefer, usePreferences } from "../app/preferences";
import { useTimeline } from "../timeline/open";
import { report } from "../ui/toasts";

const useAgents = create<{ agents?: Agent[] }>(() => ({}));

let latest = 0;

async function load(): Promise<void> {
  const mine = ++latest;
  const agents = await api.Agents.List();
  if (mine === latest || !useAgents.getState().agents) useAgents.setState({ agents });
}

const reload = () => load().catch(report);
listen({ reload, events: (events) => events.some(({ type }) => type === "providers") && reload() });

/** Picks up models that were added elsewhere, such as by `ollama pull`. The old list serves if this fails. */
export function freshenModels(services = false): void {
  api.Providers.Freshen({ services }).catch(() => {});
}

listen({ reload: () => setTimeout(freshenModels, 2000) });
addEventListener("focus", () => useAgents.getState().agents && freshenModels());

function agentOf(agents: Agent[] | undefined, id: string | undefined): Agent | undefined {
  return agents?.find((agent) => agent.id === id) ?? agents?.[0];
}

/** A remembered model that is gone gives way to the agent's default. */
function modelOf(agent: Agent | undefined, remembered: Record<string, string>): Model | undefined {
  const find = (wanted: string | undefined) => agent?.models.find(({ ref }) => ref === wanted);
  return agent && (find(remembered[agent.id]) ?? find(agent.defaultModel));
}

/** The agent of the open conversation, or of a new one. Undefined until the runtime has answered. */
export function useAgent(): Agent | undefined {
  const id = useTimeline(({ conversation }) => conversation?.agent);
  return useAgents(({ agents }) => agentOf(agents, id));
}

export function useModel(): Model | undefined {
  const agent = useAgent();
  return usePreferences(({ models }) => modelOf(agent, models));
}

/** Who would answer a message sent now, which can be before the runtime has started. */
export async function agentAndModel(): Promise<{ agent?: string; model?: string }> {
  if (!useAgents.getState().agents) await load();
  const agent = agentOf(useAgents.getState().agents, useTimeline.getState().conversation?.agent);
  return { agent: agent?.id, model: modelOf(agent, usePreferences.getState().models)?.ref };
}

export function rememberModel(agent: Agent, ref: string): void {
  prefer({ models: { ...usePreferences.getState().models, [agent.id]: ref } });
}
