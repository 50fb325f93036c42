import { ShieldAlert } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Call, Decision, Card as Stored } from "../api/api.gen";
import { focusComposer } from "../app/navigation";
import { formatMoment } from "../i18n/format";
import { toolName } from "../timeline/toolNames";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Keys } from "../ui/Keys";
import { isComposing, keyName } from "../ui/keyboard";
import { useAction } from "../ui/useAction";
import { isApproveStep } from "../workflows/marks";
import { argumentsOf } from "./Arguments";
import { Effect } from "./Effect";
import { plainly } from "./plainly";
import { applicationScope } from "./scopes";

type Answer = Omit<Decision, "id">;

interface Props {
  id: string;
  call: Call;
  card: Stored;
  /** Needed outside its own timeline. */
  conversation?: string;
}

/** It never takes the focus by itself, and its keys work only once the user has gone to it. So no typing can answer it. */
export function Card({ id, call, card: { expiresAt, scopes = [] }, conversation }: Props) {
  const { t } = useTranslation();
  const [reason, setReason] = useState("");
  const [scope, setScope] = useState(scopes[0]);
  const action = useAction();
  const card = useRef<HTMLElement>(null);
  // A click on its text, as to select some, gives it the focus too. That must not turn the next letters typed into an answer.
  const [keyed, setKeyed] = useState(false);
  const pointed = useRef(false);
  const question = isApproveStep(call) ? plainly(String(argumentsOf(call)?.question ?? "")) : "";
  const title = question ? t("workflows.goOn") : t("approval.title", { tool: plainly(toolName(call)) });
  const answers: { y: Answer; a?: Answer; n: Answer } = {
    y: { allow: true },
    a: scope ? { allow: true, always: true, scope } : undefined,
    n: { allow: false, reason },
  };

  function decide(answer: Answer) {
    action.run(() => api.Approvals.Decide({ id, ...answer }));
    focusComposer();
  }

  // The second click of a double click may land on the next card.
  const click = (answer: Answer) => (event: MouseEvent) => event.detail < 2 && decide(answer);

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const answer =
      event.target instanceof HTMLInputElement && event.target.type !== "radio"
        ? event.key === "Enter" && answers.n
        : keyed && answers[keyName(event.nativeEvent) as "y"];
    if (event.key === "Escape") focusComposer();
    else if (answer) {
      event.preventDefault();
      decide(answer);
    }
  }

  return (
    <section
      ref={card}
      data-card-waiting
      tabIndex={-1}
      aria-label={title}
      className="rounded-xl border-2 border-warning bg-warning-soft p-3.5 outline-offset-2"
      onKeyDown={onKeyDown}
      onPointerDown={() => {
        pointed.current = true;
        setKeyed(false);
      }}
      onFocus={(event) => setKeyed(!pointed.current && event.target === card.current)}
      onBlur={() => {
        pointed.current = false;
        setKeyed(false);
      }}
    >
      <div className="flex flex-wrap items-center gap-x-2">
        <ShieldAlert className="size-5 text-warning" />
        <h2 className="wrap-anywhere min-w-40 flex-1 font-semibold text-sm">{title}</h2>
        <span className="text-muted text-xs">{t("approval.expires", { time: formatMoment(expiresAt) })}</span>
      </div>
      {call.effect?.doubtful && <p className="mt-2 font-medium">{t("workflows.doubtful")}</p>}
      <div className="my-3 rounded-lg border bg-page p-3">
        {call.effect?.summary &&
          !call.effect.application &&
          !call.effect.address &&
          !call.effect.command &&
          !call.effect.diffs && <p className="wrap-anywhere pb-1">{plainly(call.effect.summary)}</p>}
        {question ? (
          <p className="wrap-anywhere whitespace-pre-wrap text-message">{question}</p>
        ) : (
          <Effect call={call} conversation={conversation} />
        )}
      </div>
      {scope && scope !== call.tool && (
        <fieldset className="mb-3 min-w-0 text-xs">
          <legend className="text-muted">{t("approval.covers")}</legend>
          {scopes.map((one) => (
            <label key={one} className="flex min-h-6 items-center gap-2">
              <input
                type="radio"
                name={id}
                className="shrink-0 accent-accent"
                checked={one === scope}
                onChange={() => setScope(one)}
              />
              <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">
                {applicationScope(one) ?? <code>{one}</code>}
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {action.fault && <FaultMessage fault={action.fault} />}
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" onClick={click(answers.y)}>
          {t("approval.allow")}
        </Button>
        {answers.a && <Button onClick={click(answers.a)}>{t("approval.always")}</Button>}
        <Button onClick={click(answers.n)}>{t("approval.deny")}</Button>
        <input
          className="field w-auto! min-w-40 flex-1"
          aria-label={t("approval.reason")}
          placeholder={t("approval.reason")}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </div>
      <p className="mt-2.5 flex flex-wrap items-center gap-1.5 pointer-coarse:hidden text-muted text-xs">
        {keyed ? (
          <>
            <Keys keys="Y" /> {t("approval.allow")}{" "}
            {answers.a && (
              <>
                <Keys keys="A" /> {t("approval.always")}
              </>
            )}{" "}
            <Keys keys="N" /> {t("approval.deny")}
          </>
        ) : (
          <>
            <Keys keys="Mod+J" /> {t("shortcuts.card")}
          </>
        )}
      </p>
    </section>
  );
}
