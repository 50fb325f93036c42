import { history, historyKeymap, indentWithTab, standardKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Mistake } from "../api/api.gen";
import { faultText } from "../ui/FaultMessage";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--success)" },
  { tag: [tags.comment, tags.punctuation, tags.meta], color: "var(--muted)" },
]);

const look = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  "& .cm-scroller .cm-content": { caretColor: "var(--ink)", outline: "none", padding: "0.5rem 0" },
  ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2rem" },
  ".cm-lintRange-error": { backgroundColor: "var(--danger-soft)" },
  ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line-strong)", maxWidth: "min(30rem, 80vw)" },
});

/** Marks a change that was not typed here. */
const given = Annotation.define<true>();

const lineAt = (doc: Text, line: number) => doc.line(Math.max(1, Math.min(line, doc.lines)));

export interface EditorProps {
  label: string;
  text: string;
  mistakes: Mistake[] | undefined;
  /** Each new one moves the caret to its line. */
  goTo?: { line: number };
  onChange(text: string): void;
}

export function YamlEditor({ label, text, mistakes, goTo, onChange }: EditorProps) {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const typed = useEffectEvent(onChange);

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: box.current ?? undefined,
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        yaml(),
        syntaxHighlighting(colours),
        look,
        keymap.of([...standardKeymap, ...historyKeymap, indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(given))) typed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: given.of(true) });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const marks = (mistakes ?? []).map(({ line, fault }) => {
      const { from, to, text } = lineAt(view.state.doc, line);
      return { from: from + Math.max(0, text.search(/\S/)), to, severity: "error" as const, message: faultText(fault) };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [mistakes]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !goTo) return;
    view.dispatch({ selection: { anchor: lineAt(view.state.doc, goTo.line).to }, scrollIntoView: true });
    view.focus();
  }, [goTo]);

  return <div ref={box} className="absolute inset-0 pointer-coarse:text-base" />;
}
