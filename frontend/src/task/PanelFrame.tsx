import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { type PanelTab, showPanel } from "../app/navigation";
import { useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";

/** The side panel's edge and tabs, around one tab's own buttons and content. */
export function PanelFrame({ tab, buttons, children }: { tab: PanelTab; buttons?: ReactNode; children: ReactNode }) {
  const { t } = useTranslation();
  const { task, leads, workspace } = useTimeline(({ conversation }) => conversation) ?? {};
  const offered: Record<PanelTab, unknown> = {
    plan: task,
    changes: workspace?.path,
    files: task,
    agents: task || leads,
  };
  const tabs = (Object.keys(offered) as PanelTab[]).filter((one) => offered[one] || one === tab);
  return (
    <aside
      aria-label={t(`panel.${tab}`)}
      className="flex w-[min(42%,44rem)] shrink-0 flex-col border-l bg-page max-[60rem]:absolute max-[60rem]:inset-0 max-[60rem]:z-20 max-[60rem]:w-auto"
    >
      <div className="flex h-11 shrink-0 items-center gap-0.5 border-b pr-2 pl-1.5">
        <div role="tablist" className="mr-auto flex min-w-0 self-stretch overflow-x-auto">
          {tabs.map((one) => (
            <button
              key={one}
              type="button"
              role="tab"
              aria-selected={one === tab}
              className="shrink-0 border-transparent border-y-2 px-1.5 text-muted -outline-offset-2 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
              onClick={() => showPanel({ tab: one })}
            >
              {t(`panel.${one}`)}
            </button>
          ))}
        </div>
        {buttons}
        <IconButton icon={X} label={t("close")} onClick={() => showPanel(undefined)} />
      </div>
      {children}
    </aside>
  );
}
