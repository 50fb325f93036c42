import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { FaultMessage } from "./FaultMessage";
import { ignoreComposing } from "./keyboard";
import { useAction } from "./useAction";

interface Props {
  submit: string;
  disabled?: boolean;
  act(): Promise<unknown>;
  /** Said once act has worked, until something is changed. */
  done?: string;
  onCancel?(): void;
  /** More buttons. */
  extra?: ReactNode;
  children: ReactNode;
}

/** Fields, a button that acts on them, and what came of it. */
export function Form({ submit, disabled, act, done, onCancel, extra, children }: Props) {
  const { t } = useTranslation();
  const { run, busy, fault } = useAction();
  const [worked, setWorked] = useState(false);
  const buttons = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (fault) buttons.current?.scrollIntoView({ block: "nearest" });
  }, [fault]);

  return (
    <form
      className="flex flex-col gap-3"
      onKeyDown={(event) => {
        ignoreComposing(event);
        // In a box of several lines, Enter alone makes a line.
        const sends = event.key === "Enter" && (event.ctrlKey || event.metaKey);
        if (!sends || disabled || event.defaultPrevented) return;
        event.preventDefault();
        event.currentTarget.requestSubmit();
      }}
      onChange={() => setWorked(false)}
      onSubmit={(event) => {
        event.preventDefault();
        setWorked(false);
        run(() => act().then(() => setWorked(true)));
      }}
    >
      {children}
      {fault && <FaultMessage fault={fault} inForm />}
      <div ref={buttons} className="flex scroll-mb-6 flex-wrap items-center gap-2">
        <Button type="submit" look={done ? "plain" : "primary"} disabled={disabled} aria-disabled={busy}>
          {busy && <LoaderCircle className="animate-spin" />}
          {submit}
        </Button>
        {onCancel && <Button onClick={onCancel}>{t("cancel")}</Button>}
        {extra}
        {done && (
          <span role="status" className="text-success">
            {worked && done}
          </span>
        )}
      </div>
    </form>
  );
}
