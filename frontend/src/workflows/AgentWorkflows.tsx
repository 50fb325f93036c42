import { useTranslation } from "react-i18next";
import { shown } from "../agents/roster";
import type { Offer } from "../api/api.gen";
import { openScreen } from "../app/navigation";
import { Button } from "../ui/Button";
import { Section } from "../ui/fields";
import { covers, useWorkflows } from "./list";

/** Those of the person's workflows that an agent calls, or that answer for it. */
export function AgentWorkflows({ offer }: { offer: Offer }) {
  const { t } = useTranslation();
  const { id } = offer.agent;
  const had = useWorkflows((list) => list?.workflows)?.filter(
    (workflow) => workflow.enabled && covers(workflow, offer) && (workflow.toolName || workflow.answers === id),
  );
  if (!had?.length) return null;
  return (
    <Section title={t("workflows.title")} lead={t("workflows.ofAgent")}>
      {had.map((workflow) => (
        <p key={workflow.id} className="wrap-anywhere">
          {workflow.name} <code className="mx-1 text-muted text-xs">{workflow.toolName}</code>{" "}
          {workflow.answers === id && (
            <span className="text-muted text-xs">
              {t("workflows.answersFor", { agent: shown(offer.agent, "name") })}
            </span>
          )}
        </p>
      ))}
      <Button className="self-start" onClick={() => openScreen("workflows")}>
        {t("workflows.manage")}
      </Button>
    </Section>
  );
}
