import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Conversation } from "../api/api.gen";
import type { AskingText } from "../app/navigation";
import { isAdmin } from "../people/me";
import { useBackups } from "../settings/restoring";
import { Button } from "../ui/Button";
import { closeDialog, Dialog } from "../ui/Dialog";
import { FaultMessage } from "../ui/FaultMessage";
import { ignoreComposing } from "../ui/keyboard";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";

export function RenameDialog({ conversation: { id, title } }: { conversation: Conversation }) {
  const { t } = useTranslation();
  const rename = (text: string) => api.Conversations.Change({ id, title: text });
  return <TextDialog title={t("conversation.rename")} label={t("conversation.title")} value={title} act={rename} />;
}

export function TextDialog({ title, label, value, act }: AskingText) {
  const { t } = useTranslation();
  const [text, setText] = useState(value);
  return (
    <Question title={title} act={() => act(text)}>
      <input
        className="field"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={ignoreComposing}
      />
      <Answers>
        <Button type="submit" look="primary" disabled={!text.trim()}>
          {t("save")}
        </Button>
      </Answers>
    </Question>
  );
}

/** What else deleting a conversation does, and whether all of that is known yet. */
export function useDeleting({ id, workspace, leads }: Conversation): { consequences: ReactNode; known: boolean } {
  const { t } = useTranslation();
  const scratch = useLoaded(useCallback(() => api.Workspaces.Scratch({ id }), [id]));
  const backedUp = useBackups()?.kept.length || !isAdmin();
  const staying = new Set(scratch && [workspace.path, scratch.kept].filter((path) => path && path !== scratch.erased));
  const consequences = (
    <>
      {leads && <p>{t("place.tasksGo")}</p>}
      {scratch?.erased && <p>{t("place.scratchGoes")}</p>}
      {[...staying].map((path) => (
        <p key={path} className="wrap-anywhere">
          {t("place.filesStay", { path })}
        </p>
      ))}
      {staying.size > 0 && <p className="text-muted">{t("archive.inCheckpoints")}</p>}
      {!!backedUp && <p className="text-muted">{t("archive.inBackups")}</p>}
    </>
  );
  return { consequences, known: !workspace.path || Boolean(scratch) };
}

export function DeleteDialog({ conversation }: { conversation: Conversation }) {
  const { t } = useTranslation();
  const { id, title } = conversation;
  const { consequences, known } = useDeleting(conversation);
  return (
    <Question title={t("conversation.deleteTitle")} act={() => api.Conversations.Delete({ id })}>
      <p className="wrap-anywhere">{t("conversation.deleteWarning", { title })}</p>
      {consequences}
      <Answers>
        <Button type="submit" look="danger" disabled={!known}>
          {t("conversation.delete")}
        </Button>
      </Answers>
    </Question>
  );
}

function Question({ title, act, children }: { title: string; act(): Promise<unknown>; children: ReactNode }) {
  const action = useAction();
  return (
    <Dialog title={title} className="max-w-md">
      <form
        className="flex flex-col gap-4 px-5 pb-5"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(() => act().then(closeDialog));
        }}
      >
        {action.fault && <FaultMessage fault={action.fault} />}
        {children}
      </form>
    </Dialog>
  );
}

/** Cancel comes first, so that it has the focus where there is nothing to type. */
function Answers({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <div className="flex justify-end gap-2">
      <Button onClick={closeDialog}>{t("cancel")}</Button>
      {children}
    </div>
  );
}
