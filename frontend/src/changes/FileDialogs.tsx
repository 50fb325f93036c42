import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import { api } from "../api/api";
import type { Diff, Scope } from "../api/api.gen";
import { faultOf } from "../api/fault";
import type { Restoring } from "../app/navigation";
import { closeDialog, Dialog } from "../ui/Dialog";
import { FaultMessage } from "../ui/FaultMessage";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { DiffTitle } from "./DiffLines";

interface Row {
  diff: Diff;
  ticked: boolean;
  note?: string;
}

/** A list of files to tick, and the paths that are ticked. */
function useTicks(rows: Row[]): { list: ReactNode; paths: string[] } {
  const [changed, setChanged] = useState(new Map<string, boolean>());
  const isTicked = ({ diff, ticked }: Row) => changed.get(diff.path) ?? ticked;
  const list = rows.length > 0 && (
    <div className="rounded-lg border" style={{ height: `${Math.min(rows.length, 9) * 2 + 0.125}rem` }}>
      <VList data={rows}>
        {(row) => (
          <label key={row.diff.path} className="flex min-h-8 items-center gap-2 px-2.5">
            <input
              type="checkbox"
              checked={isTicked(row)}
              className="tick"
              onChange={({ target }) => setChanged(new Map(changed).set(row.diff.path, target.checked))}
            />
            <DiffTitle diff={row.diff} />
            {row.note && <span className="shrink-0 text-warning text-xs">{row.note}</span>}
          </label>
        )}
      </VList>
    </div>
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
  const { plan, fault } = useLoaded(load) ?? {};
  const wanted = own && new Set(own);
  const { list, paths } = useTicks(
    (plan?.files ?? []).map(({ diff, foreign }) => ({
      diff,
      ticked: !foreign && (wanted?.has(diff.path) ?? true),
      note: foreign ? t("changes.foreign") : undefined,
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
          <p className="text-muted text-xs">{t("changes.notCovered")}</p>
        </Form>
      </div>
    </Dialog>
  );
}

export function CommitDialog({ scope, files }: { scope: Scope; files: Diff[] }) {
  const { t } = useTranslation();
  const [message, setMessage] = useState("");
  const { list, paths } = useTicks(files.map((diff) => ({ diff, ticked: true })));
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
