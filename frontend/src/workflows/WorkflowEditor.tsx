import { Trash2, Undo2 } from "lucide-react";
import { Tabs } from "radix-ui";
import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { shown, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Fault, Workflow } from "../api/api.gen";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useConfirm } from "../ui/fields";
import { keyName } from "../ui/keyboard";
import { report } from "../ui/toasts";
import { useAction } from "../ui/useAction";
import { isNew, setDraft } from "./drafts";
import { FileTab } from "./FileTab";
import { loadWorkflows, silenceOf } from "./list";
import { RunsTab } from "./RunsTab";
import { SettingsTab } from "./SettingsTab";
import { Switch } from "./Switch";
import { TrialTab } from "./TrialTab";
import { useFile } from "./useFile";

const warning = "rounded-lg bg-warning-soft px-3 py-2";
const panel = { tabIndex: -1, className: "flex flex-1 flex-col gap-3 outline-none data-[state=inactive]:hidden" };

/** The mistakes are listed under the editor, in the reader's language. */
const briefly = (fault: Fault) =>
  fault.code === "bad_workflow" ? { ...fault, values: { ...fault.values, detail: "" } } : fault;

interface Props {
  id: string;
  /** Undefined for a draft of one that is new, or was deleted. */
  workflow?: Workflow;
  onCreated(id: string): void;
}

/** The file is saved when asked, and the settings as they are changed. */
export function WorkflowEditor({ id, workflow, onCreated }: Props) {
  const { t } = useTranslation();
  const [chosen, setTab] = useState("file");
  const file = useFile(id, Boolean(workflow), onCreated);
  const saving = useAction();
  const [tried, setTried] = useState<string>();
  const name = workflow?.name ?? t("workflows.add");
  const discard = () => setDraft(id, undefined);
  const discarding = useConfirm(t("workflows.discardWarning"), discard, t("workflows.confirmDiscard"));
  const removal = useConfirm(
    t("workflows.deleteWarning", { name }),
    () => api.Workflows.Delete({ id }).then(loadWorkflows).then(discard).catch(report),
    t("conversation.delete"),
  );

  function save() {
    setTried(file.text);
    saving.run(file.save);
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || keyName(event) !== "s") return;
    event.preventDefault();
    save();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <>
      <div className="flex flex-wrap items-center gap-1">
        <h2 className="min-w-32 flex-1 basis-0 truncate font-semibold text-lg">{name}</h2>
        {workflow && (
          // biome-ignore lint/a11y/noLabelWithoutControl: the switch is the control
          <label className="mr-1 flex items-center gap-1 text-muted">
            {t("workflows.enabled")}
            <Switch workflow={workflow} label={t("workflows.enabled")} />
          </label>
        )}
        <IconButton icon={Undo2} label={t("workflows.discard")} disabled={!file.unsaved} onClick={discarding.ask} />
        {workflow && <IconButton icon={Trash2} label={t("conversation.delete")} onClick={removal.ask} />}
        <Button
          look={file.unsaved ? "primary" : "plain"}
          className="ml-1 min-w-17"
          aria-disabled={!file.unsaved || saving.busy}
          onClick={save}
        >
          {t(file.unsaved ? "workflows.save" : "workflows.saved")}
        </Button>
      </div>
      {removal.question}
      {discarding.question}
      {saving.fault && tried === file.text && <FaultMessage fault={briefly(saving.fault)} />}
      {!saving.busy && (file.overtaken || !(workflow || isNew(id))) && (
        <p role="status" className={warning}>
          {t(workflow ? "workflows.changedElsewhere" : "workflows.deletedElsewhere")}
        </p>
      )}
      {workflow?.answers && <Trigger workflow={workflow} />}
      <Tabs.Root value={workflow ? chosen : "file"} className="flex flex-1 flex-col" onValueChange={setTab}>
        <Tabs.List className="mb-4 flex flex-wrap gap-x-5 border-b">
          {(["file", "settings", "trial", "runs"] as const).map((tab) => (
            <Tabs.Trigger
              key={tab}
              value={tab}
              disabled={!workflow && tab !== "file"}
              className="-mb-px border-transparent border-b-2 py-2 text-muted enabled:hover:text-ink disabled:opacity-45 aria-selected:border-accent aria-selected:text-ink"
            >
              {t(`workflows.tabs.${tab}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {/* The file and the trial stay mounted, since people go back and forth between them. */}
        <Tabs.Content value="file" forceMount {...panel}>
          {file.text !== undefined && <FileTab id={workflow?.id} text={file.text} onChange={file.edit} />}
        </Tabs.Content>
        {workflow && (
          <>
            <Tabs.Content value="settings" {...panel}>
              <SettingsTab workflow={workflow} />
            </Tabs.Content>
            <Tabs.Content value="trial" forceMount {...panel}>
              {file.unsaved && <p className={warning}>{t("workflows.trialUnsaved")}</p>}
              <TrialTab workflow={workflow} visible={chosen === "trial"} />
            </Tabs.Content>
            <Tabs.Content value="runs" {...panel}>
              <RunsTab id={id} />
            </Tabs.Content>
          </>
        )}
      </Tabs.Root>
    </>
  );
}

/** Whom it answers for, or why it does not. */
function Trigger({ workflow }: { workflow: Workflow }) {
  const { t } = useTranslation();
  const offers = useRoster(({ roster }) => roster?.offers);
  if (!offers) return null;
  const offer = offers.find(({ agent }) => agent.id === workflow.answers);
  const silence = silenceOf(workflow, offer);
  return (
    <p role="status" className={silence ? warning : "rounded-lg bg-panel px-3 py-2"}>
      {t(silence ? `workflows.silent.${silence}` : "workflows.answers", { agent: shown(offer?.agent, "name") })}
    </p>
  );
}
