import { useEffect, useRef, useState } from "react";
import { useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Mistake } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { report } from "../ui/toasts";
import { setDraft, useDrafts } from "./drafts";
import { loadWorkflows, useWorkflows } from "./list";

/** Typing pauses for so many milliseconds before the file is checked. */
const checkPause = 250;

/** A workflow's text: its draft if it has one, and otherwise what is saved. One that is not stored has only a draft. */
export function useFile(id: string, stored: boolean, onCreated: (id: string) => void) {
  const list = useWorkflows();
  const draft = useDrafts((drafts) => drafts[id]);
  const [source, setSource] = useState<string>();
  const latest = useRef(0);

  useEffect(() => {
    const mine = ++latest.current;
    if (!stored || !list) return;
    api.Workflows.Source({ id }).then(
      (text) => mine === latest.current && setSource(text),
      (thrown) => faultOf(thrown).code !== "not_found" && report(thrown),
    );
  }, [id, stored, list]);

  const text = draft?.text ?? source;
  const saving = useRef(false);

  function edit(next: string): void {
    // While a save is under way, going back to the old text is a change too.
    const same = stored && next === source && !saving.current;
    setDraft(id, same ? undefined : { text: next, base: draft?.base ?? source ?? "" });
  }

  async function save(): Promise<void> {
    if (!draft) return;
    saving.current = true;
    try {
      const project = useRoster.getState().roster?.currentProject;
      const saved = await api.Workflows.Save({ source: draft.text, ...(stored ? { id } : { project }) });
      await loadWorkflows().catch(report);
      const typed = useDrafts.getState()[id]?.text ?? draft.text;
      latest.current++;
      setSource(draft.text);
      setDraft(id, undefined);
      if (typed !== draft.text) setDraft(saved.id, { text: typed, base: draft.text });
      if (saved.id !== id) onCreated(saved.id);
    } finally {
      saving.current = false;
    }
  }

  const overtaken = stored && draft && source !== undefined && source !== draft.base && source !== draft.text;
  return { text, unsaved: Boolean(draft), overtaken, edit, save };
}

/** The mistakes of the text that was last checked. They depend on the other workflows and the agents too. */
export function useMistakes(id: string | undefined, source: string): { source: string; list: Mistake[] } | undefined {
  const others = useWorkflows();
  const project = useRoster(({ roster }) => roster?.currentProject);
  const [checked, setChecked] = useState<{ source: string; list: Mistake[] }>();
  useEffect(() => {
    let current = true;
    const timer = setTimeout(() => {
      api.Workflows.Check({ id, source, project }).then(
        (list) => current && setChecked({ source, list }),
        (thrown) => current && report(thrown),
      );
    }, checkPause);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [id, source, project, others]);
  return checked;
}
