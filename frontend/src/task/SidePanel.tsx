import { File } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { openDialog, type Panel } from "../app/navigation";
import { Card } from "../attachments/Card";
import { asChip } from "../attachments/describe";
import { ChangesPanel } from "../changes/ChangesPanel";
import { isAdmin } from "../people/me";
import { TeamTab } from "../team/TeamTab";
import { Follower } from "../timeline/follow";
import { Pane, useTimeline } from "../timeline/open";
import { Files } from "../timeline/Returned";
import { Steps } from "../timeline/work";
import { Section } from "../ui/fields";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { PanelFrame } from "./PanelFrame";

export function SidePanel({ conversation, panel: { tab, turn, child } }: { conversation: string; panel: Panel }) {
  if (tab === "changes") return <ChangesPanel conversation={conversation} turn={turn} />;
  return (
    <PanelFrame tab={tab}>
      {tab === "agents" ? (
        <TeamTab conversation={conversation} shown={child} />
      ) : (
        <div className="min-h-0 flex-1 overflow-y-auto px-3">
          {tab === "plan" ? <PlanTab id={conversation} /> : <FilesTab id={conversation} />}
        </div>
      )}
    </PanelFrame>
  );
}

/** Read again as each turn begins and ends. */
function useOverview(id: string) {
  const moment = useTimeline(({ entries }) => `${entries.at(-1)?.turn.id} ${entries.at(-1)?.turn.status}`);
  return useLoaded(useCallback(async () => (moment ? api.Conversations.Overview({ id }) : undefined), [id, moment]));
}

function PlanTab({ id }: { id: string }) {
  const { t } = useTranslation();
  const overview = useOverview(id);
  const steps =
    useTimeline(({ entries }) => entries.at(-1)?.items.find(({ kind }) => kind === "plan")?.steps) ?? overview?.plan;
  return (
    <div className="py-3">
      {steps ? <Steps steps={steps} /> : overview && <p className="text-muted">{t("panel.noPlan")}</p>}
    </div>
  );
}

function FilesTab({ id }: { id: string }) {
  const { t } = useTranslation();
  const overview = useOverview(id);
  const { agent, workspace } = useTimeline(({ conversation }) => conversation) ?? {};
  if (!overview) return null;
  const { attachments: all, files } = overview;
  return (
    <>
      {!all && !files && !workspace?.path && <p className="py-3 text-muted">{t("panel.noFiles")}</p>}
      {all && (
        <Section title={t("attachments.title")}>
          <ul className="flex flex-col gap-1.5">
            {all.map((one, at) => (
              <Card key={one.id} chip={asChip(one)} onOpen={() => openDialog({ name: "attachment", all, at, agent })} />
            ))}
          </ul>
        </Section>
      )}
      {files && (
        <Section title={t("panel.returned")}>
          <Pane value={Follower.of(id)}>
            <Files files={files} />
          </Pane>
        </Section>
      )}
      {workspace?.path && <WorkspaceFiles conversation={id} />}
    </>
  );
}

function WorkspaceFiles({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const [query, setQuery] = useState("");
  const paths = useLoaded(
    useCallback(() => api.Workspaces.Find({ site: { conversation }, query }), [conversation, query]),
  );
  return (
    <Section title={t("panel.inFolder")}>
      <input
        className="field"
        aria-label={t("panel.find")}
        placeholder={t("panel.find")}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div>
        {paths?.length === 0 && <p className="text-muted">{t("panel.noMatch")}</p>}
        {paths?.map((path) => (
          <button
            key={path}
            type="button"
            disabled={!isAdmin()}
            data-tip={isAdmin() ? t("changes.openFile") : undefined}
            className="wrap-anywhere flex min-h-7 w-full items-center gap-2 rounded px-1.5 text-left font-mono text-xs hover:bg-hover"
            onClick={() => api.Changes.Open({ scope: { conversation }, path }).catch(report)}
          >
            <File className="size-3.5 text-muted" />
            {path}
          </button>
        ))}
      </div>
    </Section>
  );
}
