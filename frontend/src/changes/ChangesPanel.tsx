import { FilePen, GitCommitHorizontal, GitMerge, History, RefreshCw, SquareTerminal, TextQuote } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { ChangeSet, Opening, Scope } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { openDialog, showChanges } from "../app/navigation";
import { addToDraft } from "../composer/state";
import { isAdmin } from "../people/me";
import { PanelFrame } from "../task/PanelFrame";
import { useTimeline } from "../timeline/open";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Segmented } from "../ui/Segmented";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { DiffLines, type Picking } from "./DiffLines";
import { FileList, FileTitle } from "./FileList";
import { parsePatch, quoteOf } from "./patch";

const open = (opening: Opening) => () => api.Changes.Open(opening).catch(report);

function quote(text: string) {
  // At this width the panel covers the composer.
  if (matchMedia("(width < 60rem)").matches) showChanges(undefined);
  addToDraft(text);
}

/** What one turn, or the whole conversation, did to the workspace. */
export function ChangesPanel({ conversation, turn }: Scope) {
  const { t } = useTranslation();
  const last = useTimeline(({ entries }) => entries.findLast((entry) => entry.turn.path)?.turn);
  const { project, branch } = useTimeline((timeline) => timeline.conversation?.workspace) ?? {};
  const [refreshed, setRefreshed] = useState(0);
  const moment = `${last?.id} ${last?.status} ${last?.restores?.length} ${refreshed}`;
  const scope = useMemo(() => ({ conversation, turn }), [conversation, turn]);
  const load = useCallback(
    () =>
      api.Changes.List(scope).then(
        (set) => ({ moment, scope, set, fault: undefined }),
        (thrown) => ({ moment, scope, set: undefined, fault: faultOf(thrown) }),
      ),
    [scope, moment],
  );
  const loaded = useLoaded(load);
  const { set, fault } = loaded?.scope === scope ? loaded : { set: undefined, fault: undefined };
  const [chosen, setChosen] = useState<string>();
  const files = set?.files ?? [];
  const foreign = useMemo(() => new Set(set?.foreign), [set]);
  const shown = files.find(({ path }) => path === chosen) ?? files[0];

  return (
    <PanelFrame
      tab="changes"
      buttons={
        <>
          <IconButton icon={RefreshCw} label={t("changes.refresh")} onClick={() => setRefreshed(refreshed + 1)} />
          {isAdmin() && project && branch && (
            <IconButton
              icon={GitMerge}
              label={t("worktree.manage")}
              onClick={() => openDialog({ name: "worktree", project, branch })}
            />
          )}
          {isAdmin() && <IconButton icon={FilePen} label={t("changes.inEditor")} onClick={open({ scope })} />}
          {isAdmin() && (
            <IconButton
              icon={SquareTerminal}
              label={t("changes.inTerminal")}
              onClick={open({ scope, terminal: true })}
            />
          )}
        </>
      }
    >
      <div className="flex flex-wrap items-center gap-1.5 p-2">
        <Segmented
          label={t("changes.scope")}
          value={turn ? "turn" : "all"}
          onChange={(which) => showChanges({ turn: which === "turn" ? last?.id : undefined })}
          options={[
            { value: "turn", label: t(!turn || turn === last?.id ? "changes.lastTurn" : "changes.thisTurn") },
            { value: "all", label: t("changes.whole") },
          ]}
        />
        {set && files.length > 0 && (
          <span className="ml-auto flex gap-1.5">
            <Button
              className="h-7! px-2!"
              onClick={() =>
                openDialog({ name: "restore", scope, target: set.before, own: files.map(({ path }) => path) })
              }
            >
              <History />
              {t("changes.restore")}
            </Button>
            {set.inGit && isAdmin() && (
              <Button
                className="h-7! px-2!"
                onClick={() => openDialog({ name: "commit", scope, files, foreign: set.foreign })}
              >
                <GitCommitHorizontal />
                {t("changes.commit")}
              </Button>
            )}
          </span>
        )}
      </div>
      {fault && (
        <div className="p-2">
          <FaultMessage fault={fault} />
        </div>
      )}
      {set && !shown && <p className="px-3 py-2 text-muted">{t("changes.none")}</p>}
      <FileList rows={files} className="max-h-[30%] shrink-0">
        {(file) => (
          <button
            key={file.path}
            type="button"
            data-changed
            aria-current={file === shown || undefined}
            className={`flex min-h-7 w-full items-center gap-2 px-3 text-left ${file === shown ? "bg-selected" : "hover:bg-hover"}`}
            onClick={() => setChosen(file.path)}
          >
            <FileTitle diff={file} foreign={foreign.has(file.path)} />
          </button>
        )}
      </FileList>
      {set && shown && (
        <FilePatch key={`${set.before} ${set.after} ${shown.path}`} scope={scope} set={set} path={shown.path} />
      )}
      <p className="mt-auto shrink-0 border-t px-3 py-2 text-muted text-xs">{t("changes.notCovered")}</p>
    </PanelFrame>
  );
}

function FilePatch({ scope, set: { before, after }, path }: { scope: Scope; set: ChangeSet; path: string }) {
  const { t } = useTranslation();
  const load = useCallback(
    async () => parsePatch((await api.Changes.Patch({ scope, before, after, path })).patch ?? ""),
    [scope, before, after, path],
  );
  const lines = useLoaded(load);
  const [ends, setEnds] = useState<[number, number]>();
  const picking = useMemo(
    (): Picking => ({
      range: ends && [Math.min(...ends), Math.max(...ends)],
      pick: (at, extend) =>
        setEnds(extend && ends ? [ends[0], at] : ends?.every((end) => end === at) ? undefined : [at, at]),
    }),
    [ends],
  );
  const picked = picking.range && lines?.slice(picking.range[0], picking.range[1] + 1);
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-1 border-y pr-2 pl-3">
        <span className="flex-1 truncate text-muted text-xs">{t("changes.pickLines")}</span>
        {picked && (
          <Button className="h-7! px-2!" onClick={() => quote(quoteOf(path, picked))}>
            <TextQuote />
            {t("changes.quote")}
          </Button>
        )}
        {isAdmin() && (
          <IconButton
            icon={FilePen}
            label={t("changes.openFile")}
            onClick={open({ scope, path, line: (picked ?? lines)?.[0]?.number })}
          />
        )}
      </div>
      {lines && <DiffLines path={path} lines={lines} picking={picking} className="min-h-0 flex-1 contain-strict" />}
    </>
  );
}
