import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Queued } from "../api/api.gen";
import { send } from "../composer/sending";
import { closeDialog, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field, TextField, Tick } from "../ui/fields";

const hour = 3_600_000;

/** A moment as the date and time of this device's clock, which is how the field has it. */
function localOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function useMoment(initial: number | undefined) {
  const { t } = useTranslation();
  const [value, setValue] = useState(() => localOf(initial ?? Math.ceil(Date.now() / hour) * hour));
  // An untouched time keeps its seconds, and may be past.
  const untouched = initial !== undefined && value === localOf(initial);
  const at = untouched ? initial : new Date(value).getTime();
  const valid = untouched || at > Date.now();
  const [day = "", time = ""] = value.split("T");
  const field = (
    <div>
      <div className="flex gap-2">
        <Field label={t("queue.day")}>
          <input
            type="date"
            className="field"
            value={day}
            onChange={({ target }) => setValue(`${target.value}T${time}`)}
          />
        </Field>
        <Field label={t("queue.time")}>
          <input
            type="time"
            className="field"
            value={time}
            onChange={({ target }) => setValue(`${day}T${target.value}`)}
          />
        </Field>
      </div>
      <p className={`mt-1 text-xs ${valid ? "text-muted" : "text-warning"}`}>
        {t(valid ? "queue.atHint" : "queue.past")}
      </p>
    </div>
  );
  return { at, valid, field };
}

/** Schedules what is in the composer. */
export function ScheduleDialog() {
  const { t } = useTranslation();
  const { at, valid, field } = useMoment(undefined);
  async function schedule() {
    closeDialog();
    send({ at });
  }
  return (
    <Dialog title={t("queue.later")} className="max-w-sm">
      <div className="px-5 pb-5">
        <Form submit={t("queue.schedule")} act={schedule} disabled={!valid} onCancel={closeDialog}>
          {field}
        </Form>
      </div>
    </Dialog>
  );
}

/** If the message leaves meanwhile, saving says so, and the changed text stays here to be copied. */
export function QueuedDialog({ conversation, message }: { conversation: string; message: Queued }) {
  const { t } = useTranslation();
  const [text, setText] = useState(message.text);
  const [timed, setTimed] = useState(message.at !== undefined);
  const { at, valid, field } = useMoment(message.at);
  const save = () =>
    api.Queue.Change({ conversation, action: "edit", id: message.id, text, at: timed ? at : 0 }).then(closeDialog);
  return (
    <Dialog title={t("queue.edit")} className="max-w-xl">
      <div className="overflow-y-auto px-5 pb-5">
        <Form submit={t("save")} act={save} disabled={timed && !valid} onCancel={closeDialog}>
          <TextField label={t("composer.label")} rows={6} value={text} onChange={setText} />
          <Tick label={t("queue.later")} checked={timed} onChange={setTimed} />
          {timed && field}
        </Form>
      </div>
    </Dialog>
  );
}
