import { Eye } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Diff, FileChange, Scope } from "../api/api.gen";
import { faultOf } from "../api/fault";
import type { Restoring } from "../app/navigation";
import { IconButton } from "../ui/Button";
import { closeDialog, Dialog } from "../ui/Dialog";
import { FaultMessage } from "../ui/FaultMessage";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { FileDiff } from "./DiffLines";
import { FileList, FileTitle } from "./FileList";

interface Row {
  diff: Diff;
  ticked: boolean;
  foreign?: boolean;
  extra?: ReactNode;
}

/** A list of files to tick, and the paths that are ticked. */
function useTicks(rows: Row[]): { list: ReactNode; paths: string[] } {
  const [changed, setChanged] = useState(new Map<string, boolean>());
  const isTicked = ({ diff, ticked }: Row) => changed.get(diff.path) ?? ticked;
  const list = rows.length > 0 && (
    <FileList rows={rows} className="max-h-72 rounded-lg border">
      {(row) => (
        <div key={row.diff.path} className="flex min-h-8 items-center gap-1 px-2.5">
          <label className="flex min-w-0 flex-1 items-center gap-2">
            <input
              type="checkbox"
              checked={isTicked(row)}
              className="tick"
              onChange={({ target }) => setChanged(new Map(changed).set(row.diff.path, target.checked))}
            />
            <FileTitle diff={row.diff} foreign={row.foreign} />
          </label>
          {row.extra}
        </div>
      )}
    </FileList>
  );
  return { list, paths: rows.filter(isTicked).map(({ diff }) => diff.path) };
}

/** Shows what a restore will change, and does it for the ticked files. */
export function RestoreDialog({ scope, target, own }: Restoring) {
  const { t } = useTranslation();
  const [round, setRound] = useState(0);
  const load = useCallback(
    () =>
      api.Changes.Preview({ scope, target }).then(
        (plan) => ({ round, plan, fault: undefined }),
        (thrown) => ({ round, plan: undefined, fault: faultOf(thrown) }),
      ),
    [scope, target, round],
  );
  const loaded = useLoaded(load);
  const { plan, fault } = loaded?.round === round ? loaded : { plan: undefined, fault: undefined };
  const [shown, setShown] = useState<string>();
  const wanted = own && new Set(own);
  const { list, paths } = useTicks(
    (plan?.files ?? []).map(({ diff, foreign }) => ({
      diff,
      ticked: !foreign && (wanted?.has(diff.path) ?? true),
      foreign,
      extra: (
        <IconButton
          icon={Eye}
          label={t("changes.showChange", { path: diff.path })}
          aria-pressed={diff.path === shown}
          onClick={() => setShown(diff.path === shown ? undefined : diff.path)}
        />
      ),
    })),
  );

  async function restore() {
    try {
      await api.Changes.Restore({ scope, target, now: plan?.now, paths });
      closeDialog();
    } catch (thrown) {
      setRound(round + 1);
      throw thrown;
    }
  }

  return (
    <Dialog title={t("changes.restoreTitle")} className="max-w-xl">
      <div className="overflow-y-auto px-5 pb-5">
        <Form
          submit={t("changes.restoreFiles", { count: paths.length })}
          act={restore}
          disabled={!paths.length}
          onCancel={closeDialog}
        >
          {fault ? (
            <FaultMessage fault={fault} />
          ) : (
            <p role="status">
              {t(!plan ? "changes.waits" : plan.files.length ? "changes.restoreLead" : "changes.alreadySo")}
            </p>
          )}
          {list}
          {plan && shown && <Change key={shown} scope={scope} before={plan.now} after={target} path={shown} />}
          <p className="text-muted text-xs">{t("changes.notCovered")}</p>
        </Form>
      </div>
    </Dialog>
  );
}

function Change({ scope, before, after, path }: FileChange) {
  const diff = useLoaded(
    useCallback(() => api.Changes.Patch({ scope, before, after, path }), [scope, before, after, path]),
  );
  return diff && <FileDiff diff={diff} />;
}

export function CommitDialog({ scope, files, foreign }: { scope: Scope; files: Diff[]; foreign?: string[] }) {
  const { t } = useTranslation();
  const [message, setMessage] = useState("");
  const others = new Set(foreign);
  const { list, paths } = useTicks(
    files.map((diff) => ({ diff, ticked: !others.has(diff.path), foreign: others.has(diff.path) })),
  );
  async function commit() {
    showToast({ text: t("changes.committed", { id: await api.Changes.Commit({ scope, message, paths }) }) });
    closeDialog();
  }
  return (
    <Dialog title={t("changes.commit")} className="max-w-xl">
      <div className="overflow-y-auto px-5 pb-5">
        <Form
          submit={t("changes.commitFiles", { count: paths.length })}
          act={commit}
          disabled={!paths.length || !message.trim()}
          onCancel={closeDialog}
        >
          <TextField
            label={t("changes.message")}
            hint={t("changes.commitHint")}
            rows={3}
            value={message}
            onChange={setMessage}
          />
          {list}
        </Form>
      </div>
    </Dialog>
  );
}
