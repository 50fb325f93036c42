import { ChevronLeft, Plus } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { shown, useRoster } from "../agents/roster";
import type { Workflow } from "../api/api.gen";
import { useAppearance } from "../app/appearance";
import { Button } from "../ui/Button";
import { addDraft, useDrafts } from "./drafts";
import { silenceOf, useWorkflows } from "./list";
import { Switch } from "./Switch";
import { starterFile } from "./starter";
import { WorkflowEditor } from "./WorkflowEditor";

/** The key stays when a new workflow is saved and gets its id, and so does its editor. */
const useSelected = create<{ id: string; key: string } | undefined>(() => undefined);

function select(id: string | undefined): void {
  if (id !== useSelected.getState()?.id) useSelected.setState(id ? { id, key: id } : undefined, true);
}

export function WorkflowsPage() {
  const { t } = useTranslation();
  const workflows = useWorkflows((list) => list?.workflows);
  const drafts = useDrafts();
  const selected = useSelected();
  const narrow = useAppearance((appearance) => appearance.narrow);
  const stored = new Map(workflows?.map((workflow) => [workflow.id, workflow]));
  const ids = [...new Set([...stored.keys(), ...Object.keys(drafts)])];
  const open = selected && ids.includes(selected.id) ? selected : undefined;
  const first = workflows && !open && !narrow ? ids[0] : undefined;
  useEffect(() => {
    if (first) select(first);
  }, [first]);
  if (!workflows) return null;
  const add = (look?: "primary") => (
    <Button look={look} onClick={() => select(addDraft(starterFile(workflows)))}>
      <Plus />
      {t("workflows.add")}
    </Button>
  );

  if (ids.length === 0) {
    return (
      <div className="column flex flex-col items-center gap-3 pt-[18vh] text-center">
        <h2 className="font-semibold text-lg">{t("workflows.none")}</h2>
        <p className="max-w-md text-muted">{t("workflows.about")}</p>
        {add("primary")}
      </div>
    );
  }
  return (
    <div className="flex h-full">
      {!(narrow && open) && (
        <div className={`flex shrink-0 flex-col ${narrow ? "w-full" : "w-60 border-r"}`}>
          <div className="p-2">{add()}</div>
          <ul aria-label={t("workflows.all")} className="overflow-y-auto px-2 pb-2">
            {ids.map((id) => (
              <Row key={id} id={id} workflow={stored.get(id)} active={open?.id === id} />
            ))}
          </ul>
        </div>
      )}
      {open && (
        <div className="min-w-0 flex-1 overflow-y-auto">
          <div className="column flex min-h-full flex-col gap-3 py-4">
            {narrow && (
              <Button look="quiet" className="-ml-3 self-start" onClick={() => select(undefined)}>
                <ChevronLeft />
                {t("workflows.all")}
              </Button>
            )}
            <WorkflowEditor
              key={open.key}
              id={open.id}
              workflow={stored.get(open.id)}
              onCreated={(id) => useSelected.getState()?.id === open.id && useSelected.setState({ id })}
            />
          </div>
        </div>
      )}
    </div>
  );
}

function Row({ id, workflow, active }: { id: string; workflow?: Workflow; active: boolean }) {
  const { t } = useTranslation();
  const unsaved = useDrafts((drafts) => id in drafts);
  const answered = useRoster(({ roster }) => roster?.offers.find(({ agent }) => agent.id === workflow?.answers));
  return (
    <li className={`flex items-center rounded-md pr-1 ${active ? "bg-selected" : "hover:bg-hover"}`}>
      <button
        type="button"
        aria-current={active || undefined}
        className="min-w-0 flex-1 rounded-md px-2 py-1.5 text-left *:block *:truncate"
        onClick={() => select(id)}
      >
        <span className="font-medium">{workflow?.name ?? t("workflows.add")}</span>
        {workflow?.toolName && <code className="text-muted text-xs">{workflow.toolName}</code>}
        {workflow?.answers && (
          <span className="text-muted text-xs">
            {t(silenceOf(workflow, answered) ? "workflows.notAnswering" : "workflows.answersFor", {
              agent: shown(answered?.agent, "name"),
            })}
          </span>
        )}
        {unsaved && <span className="text-warning text-xs">{t("workflows.unsaved")}</span>}
      </button>
      {workflow && <Switch workflow={workflow} label={t("workflows.enable", { name: workflow.name })} />}
    </li>
  );
}
