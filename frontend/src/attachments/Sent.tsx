import { useTranslation } from "react-i18next";
import type { Attachment, Turn } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { Card } from "./Card";
import { asChip, partAddress } from "./describe";

/** The attachments of a message in the timeline. */
export function Sent({ attachments, turn }: { attachments: Attachment[]; turn: Turn }) {
  const { t } = useTranslation();
  const model = { ref: turn.model, name: turn.modelName || (turn.agentName ?? "") };
  return (
    <ul
      aria-label={t("attachments.title")}
      className="mb-1.5 flex max-w-[88%] flex-wrap items-end justify-end gap-1.5 *:not-data-picture:order-1 *:not-data-picture:w-56"
    >
      {attachments.map((attachment, at) => {
        const open = () => openDialog({ name: "attachment", all: attachments, at, agent: turn.agent, model });
        const picture = attachment.content.format === "picture" && attachment.content.pictures?.[0];
        if (!picture) return <Card key={attachment.id} chip={asChip(attachment)} onOpen={open} />;
        return (
          <li key={attachment.id} data-attachment="ready" data-picture>
            <button type="button" data-tip={attachment.name} className="block rounded-lg" onClick={open}>
              <img
                src={partAddress(attachment, "preview")}
                alt={attachment.name}
                loading="lazy"
                decoding="async"
                draggable={false}
                className="h-28 rounded-lg border bg-panel object-cover"
                // Known beforehand, so that nothing moves when it loads.
                style={{ aspectRatio: Math.min(Math.max(picture.width / picture.height, 0.5), 2) }}
              />
            </button>
          </li>
        );
      })}
    </ul>
  );
}
