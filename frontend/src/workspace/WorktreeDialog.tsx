import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { faultOf } from "../api/fault";
import { Button } from "../ui/Button";
import { closeDialog, Dialog } from "../ui/Dialog";
import { FaultMessage } from "../ui/FaultMessage";
import { TextField } from "../ui/fields";
import { ignoreComposing } from "../ui/keyboard";
import { Output } from "../ui/Output";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";

/** Merges a worktree back, or removes it after showing what would be lost. */
export function WorktreeDialog({ project, branch }: { project: string; branch: string }) {
  const { t } = useTranslation();
  const action = useAction();
  const [merged, setMerged] = useState(false);
  const [message, setMessage] = useState("");
  const [round, setRound] = useState(1);
  const load = useCallback(async () => {
    try {
      const tree = (await api.Workspaces.Worktrees({ id: project })).find((tree) => tree.branch === branch);
      if (!tree) return { round, gone: true };
      return { round, base: tree.base, losses: await api.Workspaces.Losses({ project, branch }) };
    } catch (thrown) {
      return { round, fault: faultOf(thrown) };
    }
  }, [project, branch, round]);
  const loaded = useLoaded(load);
  const waiting = loaded?.round !== round;
  const { losses, gone, fault = action.fault } = (!waiting && loaded) || {};
  const base = loaded?.base;
  const act = (request: () => Promise<unknown>) => action.run(() => request().finally(() => setRound(round + 1)));
  const lost = (["files", "commits", "ignored"] as const).filter((kind) => losses?.[kind].length);
  const paths = losses?.files ?? [];
  const merge = () =>
    api.Workspaces.Merge({ worktree: { project, branch }, message, paths }).then(() => setMerged(true));

  return (
    <Dialog title={branch} className="max-w-lg">
      <div className="flex flex-col gap-3 overflow-y-auto px-5 pb-5">
        {merged && base && (
          <p role="status" className="text-success">
            {t("worktree.merged", { base })}
          </p>
        )}
        {losses && (!merged || paths.length > 0) && (
          <form
            className="flex flex-col gap-3"
            onKeyDown={ignoreComposing}
            onSubmit={(event) => {
              event.preventDefault();
              act(merge);
            }}
          >
            {paths.length > 0 && (
              <TextField
                label={t("worktree.message")}
                hint={t("worktree.messageHint")}
                value={message}
                onChange={setMessage}
              />
            )}
            <Button
              type="submit"
              look="primary"
              className="self-start"
              disabled={paths.length > 0 && !message.trim()}
              aria-disabled={action.busy}
            >
              {t(paths.length ? "worktree.commitAndMerge" : "worktree.merge", { base })}
            </Button>
          </form>
        )}
        {gone && <p>{t("worktree.gone")}</p>}
        {waiting && <p role="status">{t("changes.waits")}</p>}
        {fault && <FaultMessage fault={fault} />}
        {losses && (
          <p className="mt-1 border-t pt-4">{t(lost.length ? "worktree.wouldLose" : "worktree.nothingLost")}</p>
        )}
        {lost.map((kind) => (
          <div key={kind}>
            <h3 className="pb-1 font-medium text-xs">{t(`worktree.${kind}`)}</h3>
            <Output text={losses?.[kind].join("\n") ?? ""} />
          </div>
        ))}
        <div className="flex flex-wrap justify-end gap-2">
          <Button onClick={closeDialog}>{t("close")}</Button>
          {losses && (
            <Button
              look="danger"
              aria-disabled={action.busy}
              onClick={() =>
                act(() => api.Workspaces.Remove({ project, branch, stamp: losses.stamp }).then(closeDialog))
              }
            >
              {t("worktree.remove")}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
