import { ChevronLeft, ChevronRight } from "lucide-react";
import { memo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Item } from "../api/api.gen";
import { openConversation } from "../app/navigation";
import { Effect } from "../approvals/Effect";
import { plainly } from "../approvals/plainly";
import { formatCount } from "../i18n/format";
import { Fold } from "../timeline/Fold";
import { Files } from "../timeline/Returned";
import { callLooks } from "../timeline/ToolCall";
import { toolName } from "../timeline/toolNames";
import { IconButton } from "../ui/Button";
import { Output } from "../ui/Output";
import { Select } from "../ui/Select";

const pageSize = 50;

/** A run's steps, a page at a time. With latest it begins on the last page, where a run is at work or went wrong. */
export function Steps({ steps, latest }: { steps: Item[]; latest: boolean }) {
  const { t } = useTranslation();
  const [chosen, setPage] = useState<number>();
  const [fromEnd] = useState(latest);
  const last = Math.max(0, Math.ceil(steps.length / pageSize) - 1);
  const page = chosen ?? (fromEnd ? last : 0);
  const range = (at: number) => ({
    from: formatCount(at * pageSize + 1),
    to: formatCount(Math.min(steps.length, (at + 1) * pageSize)),
    all: formatCount(steps.length),
  });
  const turnTo = (to: number) => {
    const exists = to >= 0 && to <= last;
    return { "aria-disabled": !exists, onClick: () => exists && setPage(to) };
  };
  return (
    <>
      {last > 0 && (
        <div className="flex items-center gap-1">
          <IconButton icon={ChevronLeft} label={t("workflows.earlierSteps")} {...turnTo(page - 1)} />
          <Select aria-label={t("workflows.steps")} value={page} onChange={({ target }) => setPage(+target.value)}>
            {Array.from({ length: last + 1 }, (_, at) => (
              <option key={at} value={at}>
                {t("workflows.stepRange", range(at))}
              </option>
            ))}
          </Select>
          <IconButton icon={ChevronRight} label={t("workflows.laterSteps")} {...turnTo(page + 1)} />
        </div>
      )}
      <ol className="flex flex-col gap-1.5">
        {steps.slice(page * pageSize, (page + 1) * pageSize).map((item) => (
          <Step key={item.seq} item={item} />
        ))}
      </ol>
    </>
  );
}

const Step = memo(function Step({ item: { kind, call, text, values, files } }: { item: Item }) {
  const { t } = useTranslation();
  const state = call?.state ?? "done";
  const [Icon, colour] = callLooks[state];
  const tool = kind === "delegation" ? t("workflows.askAgent") : call ? plainly(toolName(call)) : t("workflows.reply");
  const child = values?.child;
  return (
    <li data-step={values?.line} data-state={state}>
      <Fold
        icon={<Icon className={`size-3.5 ${colour}`} />}
        label={() =>
          `${t("workflows.line", { line: values?.line })} · ${state === "done" ? tool : t(`tool.${state}`, { tool })}`
        }
        aside={<span className="truncate text-xs">{text.slice(0, 200)}</span>}
      >
        <div className="flex flex-col gap-1.5 pb-1 text-ui">
          {call && <h4 className="font-medium text-xs">{t("workflows.input")}</h4>}
          {call && <Effect call={call} />}
          {(text || files) && <h4 className="font-medium text-xs">{t("workflows.output")}</h4>}
          {text && <Output text={text} />}
          {call?.whole && <Files files={[call.whole]} />}
          {files && <Files files={files} />}
          {child && (
            <button type="button" className="self-start rounded text-accent" onClick={() => openConversation(child)}>
              {t("workflows.openConversation")}
            </button>
          )}
        </div>
      </Fold>
    </li>
  );
});
