import { t } from "i18next";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Fault } from "../api/api.gen";
import { BackupsOffer } from "./BackupsOffer";

const blanks = { provider: "", model: "", url: "", path: "", name: "", host: "", status: "" };

function sentence(fault: Fault, context?: "form"): string {
  const { limit: written = "" } = fault.values ?? {};
  const limit = written && t(`limits.of${written.replace(/\W/g, "")}`, { defaultValue: written });
  return t(`fault.${fault.code}`, {
    context,
    defaultValue: fault.message,
    replace: { ...blanks, ...fault.values, limit },
  });
}

/** A fault in the reader's language, on one line. */
export function faultText(fault: Fault): string {
  return fault.values?.detail ? `${sentence(fault)} (${fault.values.detail})` : sentence(fault);
}

interface Props {
  fault: Fault;
  /** In a provider's form, where the advice is not to go to settings. */
  inForm?: boolean;
  /** Where there is no runtime, and so no settings to open. */
  offline?: boolean;
  children?: ReactNode;
}

/** A fault, what its source said, and what can be done about it. */
export function FaultMessage({ fault, inForm, offline, children }: Props) {
  useTranslation();
  const damaged = fault.code === "damaged_database" && !offline;
  return (
    <div role="alert" className="flex gap-2.5 rounded-lg bg-danger-soft px-3 py-2.5">
      <CircleAlert className="mt-0.5 text-danger" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>{sentence(fault, inForm ? "form" : undefined)}</p>
        {fault.values?.detail && (
          <p className="mt-1 max-h-40 overflow-y-auto whitespace-pre-wrap text-muted text-xs">{fault.values.detail}</p>
        )}
        {(damaged || children) && (
          <div className="mt-2.5 flex flex-wrap gap-2 empty:hidden">
            {damaged && <BackupsOffer />}
            {children}
          </div>
        )}
      </div>
    </div>
  );
}
