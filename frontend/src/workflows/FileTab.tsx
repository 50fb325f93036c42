import { Check, CircleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { faultText } from "../ui/FaultMessage";
import { later } from "../ui/later";
import { useMistakes } from "./useFile";

const YamlEditor = later(async () => (await import("./YamlEditor")).YamlEditor);

interface Props {
  /** Undefined until it is saved. */
  id?: string;
  text: string;
  onChange(text: string): void;
}

export function FileTab({ id, text, onChange }: Props) {
  const { t, i18n } = useTranslation();
  const checked = useMistakes(id, text);
  const [goTo, setGoTo] = useState<{ line: number }>();
  return (
    <>
      <div className="relative min-h-48 flex-1 overflow-hidden rounded-md border border-line-strong focus-within:border-accent">
        <YamlEditor
          key={i18n.language}
          label={t("workflows.editor")}
          text={text}
          mistakes={checked?.list}
          goTo={goTo}
          onChange={onChange}
        />
      </div>
      <div role="status" aria-label={t("workflows.mistakes")} className="h-24 shrink-0 overflow-y-auto">
        {checked?.list.length === 0 && (
          <p className="flex flex-wrap items-center gap-x-2 p-1 text-muted">
            <Check className="text-success" />
            <span className="grow">{t("workflows.noMistakes")}</span>
            <span className="pointer-coarse:hidden text-xs">{t("workflows.editorKeys")}</span>
          </p>
        )}
        {checked?.list.slice(0, 100).map(({ line, fault }, i) => (
          <button
            key={i}
            type="button"
            className="flex w-full gap-2 rounded p-1 text-left hover:bg-hover"
            onClick={() => setGoTo({ line })}
          >
            <CircleAlert className="mt-0.5 text-danger" />
            <span className="shrink-0 font-medium tabular-nums">{t("workflows.line", { line })}</span>{" "}
            <span className="wrap-anywhere min-w-0">{faultText(fault)}</span>
          </button>
        ))}
      </div>
    </>
  );
}
