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
export const inScope = ({ scope }: Workflow, { agent }: Offer) => !!scope?.includes(agent.id);

export const covers = ({ permitted }: Workflow, { agent }: Offer) => !!permitted?.includes(agent.id);

/** Why a trigger does not answer for its agent, if it does not. */
export function silenceOf(workflow: Workflow, offer: Offer | undefined) {
  if (!offer?.editable) return "gone";
  if (!workflow.enabled) return "disabled";
  if (!covers(workflow, offer)) return "uncovered";
}
