import { Info, OctagonX } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { FaultCode } from "../api/api.gen";
import { Markdown } from "../markdown/Markdown";
import { mending } from "../settings/mending";
import { faultText } from "../ui/FaultMessage";
import { Fold } from "./Fold";
import type { ItemProps } from "./items";
import { builtInText } from "./toolNames";

export function Notice({ item: { notice, text, values = {} } }: ItemProps) {
  const { t } = useTranslation();
  if (!notice) return null;
  const name = builtInText(values.name ?? "", "title");
  const why =
    values.code &&
    faultText({ code: values.code as FaultCode, message: "", values: { ...values, name, provider: name } });
  const mend = mending(values.code as FaultCode);
  const sentence = t(`notice.${notice}`, {
    count: Number(values.turns ?? values.calls),
    replace: { ...values, count: values.turns, name, why },
  });

  if (notice === "unknown_tools" || notice === "unknown_tools_editor") {
    const more = Number(values.more);
    return (
      <div data-kind="notice" className="flex gap-2.5 rounded-lg bg-warning-soft px-3 py-2.5">
        <OctagonX className="mt-0.5 text-warning" />
        <div className="wrap-anywhere flex min-w-0 flex-col gap-2">
          <p>{sentence}</p>
          <Lines title={t("notice.near")} lines={values.near} />
          <Lines
            title={t("notice.tools")}
            lines={values.tools?.replace(/^\w+$/gm, (tool) => `${builtInText(tool, "title")}: ${tool}`)}
          />
          {more > 0 && <p>{t("notice.moreTools", { count: more })}</p>}
        </div>
      </div>
    );
  }
  return (
    <div data-kind="notice">
      {text ? (
        <Fold label={() => sentence}>
          <Markdown text={text} streaming={false} />
        </Fold>
      ) : (
        <p className="wrap-anywhere flex gap-1.5 text-muted">
          <Info className="mt-0.5" />
          <span>
            {sentence}
            {mend && (
              <button type="button" className="ml-1.5 text-accent hover:underline" onClick={mend}>
                {t("settings.open")}
              </button>
            )}
          </span>
        </p>
      )}
    </div>
  );
}

function Lines({ title, lines }: { title: string; lines: string | undefined }) {
  if (!lines) return null;
  return (
    <div>
      <p>{title}</p>
      <pre className="mt-0.5 whitespace-pre-wrap text-xs/5">{lines}</pre>
    </div>
  );
}
