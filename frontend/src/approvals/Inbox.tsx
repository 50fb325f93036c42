import { ArrowRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAgentName } from "../agents/roster";
import type { Pending } from "../api/api.gen";
import { openConversation } from "../app/navigation";
import { Card } from "./Card";
import { FormCard } from "./FormCard";
import { usePending } from "./pending";

export function Inbox() {
  const { t } = useTranslation();
  const { cards } = usePending();
  return (
    <div className="h-full overflow-y-auto">
      <div className="column flex flex-col gap-6 py-6">
        {cards.length === 0 && <p className="text-muted">{t("approval.none")}</p>}
        {cards.map((card) => (
          <Entry key={card.id} card={card} />
        ))}
      </div>
    </div>
  );
}

export function Entry({ card }: { card: Pending }) {
  const agent = useAgentName(card.agent);
  return (
    <div>
      <button
        type="button"
        className="mb-1.5 flex max-w-full items-center gap-1.5 rounded hover:text-accent"
        onClick={() => openConversation(card.conversation)}
      >
        <span className="shrink-0 text-muted">{agent} /</span>
        <span className="truncate font-medium">{card.title}</span>
        <ArrowRight className="size-3.5" />
      </button>
      {card.card.form ? (
        <FormCard id={card.id} form={card.card.form} />
      ) : (
        <Card id={card.id} call={card.call} card={card.card} conversation={card.conversation} />
      )}
    </div>
  );
}
