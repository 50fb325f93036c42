import type { Workflow } from "../api/api.gen";
import { changeWorkflow } from "./list";

/** Enables a workflow, or disables it. */
export function Switch({ workflow: { id, enabled }, label }: { workflow: Workflow; label: string }) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={enabled}
      aria-label={label}
      className="shrink-0 rounded-full p-1"
      onClick={() => changeWorkflow(id, () => ({ enabled: !enabled }))}
    >
      <span className={`flex h-4 w-7 rounded-full p-0.5 ${enabled ? "justify-end bg-accent-fill" : "bg-muted"}`}>
        <span className={`size-3 rounded-full ${enabled ? "bg-white" : "bg-page"}`} />
      </span>
    </button>
  );
}
