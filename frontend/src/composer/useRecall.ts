import { type KeyboardEvent, useRef } from "react";
import { api } from "../api/api";
import { report } from "../ui/toasts";
import { draftOf, setDraft } from "./drafts";

/** ↑ and ↓ walk through earlier messages, from an empty box, for as long as the text is not changed. */
export function useRecall(id: string): (event: KeyboardEvent<HTMLTextAreaElement>) => void {
  const walk = useRef({ id, messages: [] as string[], at: -1 });

  function show(at: number) {
    const text = at < 0 ? "" : walk.current.messages[at];
    if (text === undefined) return;
    walk.current.at = at;
    setDraft(id, text);
  }

  return (event) => {
    const up = event.key === "ArrowUp";
    if ((!up && event.key !== "ArrowDown") || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const { messages, at } = walk.current;
    if (up && !value) {
      api.Conversations.Recall({ id }).then((recalled) => {
        walk.current = { id, messages: recalled, at: -1 };
        if (!draftOf(id)) show(0);
      }, report);
    } else if (walk.current.id === id && value === messages[at]) {
      // Once the caret has been moved into the text, the arrows are for moving it.
      const atEdge = selectionStart === selectionEnd && (selectionEnd === value.length || (up && selectionEnd === 0));
      if (!atEdge) return;
      event.preventDefault();
      show(up ? at + 1 : at - 1);
    }
  };
}
