import { ShieldCheck, X } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { builtInText, toolName } from "../timeline/toolNames";
import { IconButton } from "../ui/Button";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { applicationScope } from "./scopes";

/** The tools that no longer ask in a conversation, each with a way to make it ask again. */
export function Grants({ conversation }: { conversation: string }) {
  const { t } = useTranslation();
  const load = useCallback(() => api.Approvals.Grants({ id: conversation }).catch(() => []), [conversation]);
  const tools = useLoaded(load, "approvals");
  if (!tools?.length) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-1.5 pb-2 text-muted text-xs">
      <ShieldCheck className="size-3.5" />
      {t("approval.granted")}
      {tools.map((tool) => (
        <span key={tool} className="flex items-center">
          {applicationScope(tool) ?? toolName({ tool, effect: { kind: "other" } })}
          <IconButton
            icon={X}
            label={t("approval.revoke", { tool: applicationScope(tool) ?? builtInText(tool, "title") })}
            className="size-6! *:size-3"
            onClick={() => api.Approvals.Revoke({ conversation, tool }).catch(report)}
          />
        </span>
      ))}
    </div>
  );
}
