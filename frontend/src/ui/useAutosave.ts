import { useEffect, useRef, useState } from "react";
import { inOrder } from "../api/api";
import type { Fault } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { beforeClosing } from "../app/shell";
import { report } from "./toasts";

const pause = 400;
const saving = inOrder();

/** Saves field by field, so that one that is refused does not take the others with it. */
async function saveEach<T extends object>(stored: T, edits: Partial<T>, save: (value: T) => Promise<unknown>) {
  let taken = stored;
  for (const [field, value] of Object.entries(edits)) {
    const next = { ...taken, [field]: value };
    taken = await save(next).then(
      () => next,
      () => taken,
    );
  }
}

/**
 * Edits a stored value, saving as the user pauses and when they leave. Only the
 * changed fields are laid over it, so a change made elsewhere is not undone.
 * save resolves once stored has caught up.
 */
export function useAutosave<T extends object>(stored: T, save: (value: T) => Promise<unknown>) {
  const [edits, setEdits] = useState<Partial<T>>();
  const [fault, setFault] = useState<Fault>();
  const now = useRef({ stored, edits, save, saved: edits });
  Object.assign(now.current, { stored, edits, save });

  const flush = useRef(() =>
    saving(async () => {
      const { stored, edits, save, saved } = now.current;
      if (!edits || edits === saved) return;
      try {
        await save({ ...stored, ...edits });
      } catch (thrown) {
        await saveEach(stored, edits, save);
        throw thrown;
      }
      now.current.saved = edits;
      // The stored text may have been trimmed, which must not happen under the caret.
      const typing = document.activeElement?.matches("input:not([type=checkbox], [type=radio]), textarea");
      if (!typing) setEdits((latest) => (latest === edits ? undefined : latest));
      setFault(undefined);
    }),
  ).current;

  useEffect(() => {
    if (!edits) return;
    const timer = setTimeout(() => flush().catch((thrown) => setFault(faultOf(thrown))), pause);
    return () => clearTimeout(timer);
  }, [edits, flush]);

  useEffect(() => {
    beforeClosing.add(flush);
    return () => {
      beforeClosing.delete(flush);
      flush().catch(report);
    };
  }, [flush]);

  const change = (more: Partial<T>) => setEdits((before) => ({ ...before, ...more }));
  return { value: { ...stored, ...edits }, change, fault, flush };
}
