import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";

interface Props {
  yes: string;
  /** Takes the place of yes while act runs. */
  busy?: string;
  look?: "primary" | "danger";
  disabled?: boolean;
  act(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Asks in place, and stays to show the work and how it failed. */
export function Question({ yes, busy, look = "danger", disabled, act, onClose, children }: Props) {
  const { t } = useTranslation();
  const action = useAction();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={box} className="mb-1.5 flex flex-col gap-2 rounded-lg bg-panel px-3 py-2.5">
      <div role="alert" className="wrap-anywhere flex flex-col gap-1">
        {children}
      </div>
      {action.fault && <FaultMessage fault={action.fault} />}
      <div className="flex justify-end gap-2">
        <Button autoFocus disabled={action.busy} onClick={onClose}>
          {t("cancel")}
        </Button>
        <Button
          look={look}
          disabled={disabled}
          aria-disabled={action.busy}
          onClick={() => action.run(() => act().then(onClose))}
        >
          {action.busy && <LoaderCircle className="animate-spin" />}
          {(action.busy && busy) || yes}
        </Button>
      </div>
    </div>
  );
}
