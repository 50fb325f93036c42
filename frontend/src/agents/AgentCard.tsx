import { MessageSquare } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Offer } from "../api/api.gen";
import { Button } from "../ui/Button";
import { chatWith, shown } from "./roster";

/** All that there is to see of an agent that one may only chat with. */
export function AgentCard({ offer: { agent, withheld, by: owner } }: { offer: Offer }) {
  const { t } = useTranslation();
  const name = shown(agent, "name");
  return (
    <>
      <h2 className="truncate font-semibold text-lg">{name}</h2>
      <p className="wrap-anywhere">{shown(agent, "description")}</p>
      <p className="text-muted">{withheld ? t("fault.not_granted", { name }) : t("permissions.viewOnly", { owner })}</p>
      {agent.allowChat && !withheld && (
        <Button className="self-start" onClick={() => chatWith(agent.id)}>
          <MessageSquare />
          {t("agents.chat")}
        </Button>
      )}
    </>
  );
}
