import { create } from "zustand";
import { api, inOrder } from "../api/api";
import type { Offer, Workflow, WorkflowChange, WorkflowList } from "../api/api.gen";
import { listen } from "../api/connection";
import { report } from "../ui/toasts";

/** The person's workflows. Undefined until the runtime has answered. */
export const useWorkflows = create<WorkflowList | undefined>(() => undefined);

const queued = inOrder();
const fetchList = async () => useWorkflows.setState(await api.Workflows.List(), true);

export const loadWorkflows = () => queued(fetchList);

const reload = () => loadWorkflows().catch(report);
reload();
listen({
  reload,
  events: (events) => events.some(({ type }) => type === "workflows" || type === "agents") && reload(),
});

/** Each change is planned from the result of the one before, so that quick clicks all count. */
export function changeWorkflow(id: string, plan: (now: Workflow) => Omit<WorkflowChange, "id">): void {
  queued(async () => {
    const now = useWorkflows.getState()?.workflows.find((workflow) => workflow.id === id);
    if (now) await api.Workflows.Change({ id, ...plan(now) }).then(fetchList);
  }).catch(report);
}

/** Whether "All agents" means this one. */
export function inScope({ project }: Workflow, { agent, own }: Offer): boolean {
  return !agent.coding && (project ? agent.project === project : own);
}

export function covers(workflow: Workflow, offer: Offer): boolean {
  return (
    offer.editable && (workflow.agents.includes(offer.agent.id) || (workflow.allAgents && inScope(workflow, offer)))
  );
}

/** Why a trigger does not answer for its agent, if it does not. */
export function silenceOf(workflow: Workflow, offer: Offer | undefined) {
  if (!offer?.editable) return "gone";
  if (!workflow.enabled) return "disabled";
  if (!covers(workflow, offer)) return "uncovered";
}
