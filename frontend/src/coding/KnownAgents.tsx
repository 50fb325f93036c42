import { LoaderCircle } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Agent, KnownAgent } from "../api/api.gen";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";

const loadKnown = () => api.Coding.Known();

export const useKnownAgents = () => useLoaded(loadKnown, "agents") ?? [];

/** A known coding agent, and the one click that sets it up. */
export function KnownAgentRow({ known, onAdded }: { known: KnownAgent; onAdded(agent: Agent): void }) {
  const { t } = useTranslation();
  const action = useAction();
  return (
    <div className="flex flex-col gap-2 py-1.5">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <span className="font-medium">{known.name}</span>
          {known.present && !known.agent && <span className="ml-2 text-success text-xs">{t("coding.present")}</span>}
          <p className="truncate text-muted text-xs">{known.package}</p>
        </div>
        {known.agent ? (
          <span className="text-muted">{t("coding.added")}</span>
        ) : (
          <Button
            aria-disabled={action.busy}
            onClick={() => action.run(() => api.Coding.Install({ id: known.id }).then(onAdded))}
          >
            {action.busy && <LoaderCircle className="animate-spin" />}
            {t(action.busy ? "coding.installing" : known.present ? "coding.use" : "coding.install", {
              name: known.name,
            })}
          </Button>
        )}
      </div>
      {action.fault && <FaultMessage fault={action.fault} />}
    </div>
  );
}
