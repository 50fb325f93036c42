import { EyeOff, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useAnswerer } from "../agents/roster";
import { api } from "../api/api";
import type { Chip, Delivery } from "../api/api.gen";
import { focusComposer, openDialog } from "../app/navigation";
import { leaveOut, useComposer } from "../composer/state";
import { IconButton } from "../ui/Button";
import { faultText } from "../ui/FaultMessage";
import { Card } from "./Card";
import { isRefused, removeChip, useChips } from "./chips";
import { asChip, shortfallOf } from "./describe";

/** The files that will go with the next message, and what its model will get of each. */
export function Tray() {
  const { t } = useTranslation();
  const kept = useComposer(({ editing }) => editing?.attachments);
  const chips = [...(kept ?? []).map(asChip), ...useChips().filter((chip) => !isRefused(chip))];
  const ready = chips.filter(({ state }) => state === "ready").map(({ attachment }) => attachment);
  const { id: agent = "", model } = useAnswerer() ?? {};
  const deliveries = useForecast(agent, model?.ref ?? "", ready.map(({ id }) => id).join());

  function open({ attachment }: Chip) {
    // So that typing goes on when the viewer closes.
    focusComposer();
    openDialog({ name: "attachment", all: ready, at: ready.indexOf(attachment), agent, model });
  }

  function remove(chip: Chip) {
    if (kept?.includes(chip.attachment)) leaveOut(chip.attachment);
    else removeChip(chip);
    focusComposer();
  }

  if (!chips.length) return null;
  return (
    <>
      <ul
        aria-label={t("attachments.title")}
        className="grid max-h-48 grid-cols-[repeat(auto-fill,minmax(min(13rem,45%),1fr))] auto-rows-max gap-1.5 overflow-y-auto px-2.5 pt-2.5"
      >
        {chips.map((chip) => (
          <Card
            key={chip.attachment.id}
            chip={chip}
            shortfall={shortfallOf(deliveries.find(({ attachment }) => attachment === chip.attachment.id))}
            onOpen={() => open(chip)}
            onRemove={() => remove(chip)}
          />
        ))}
      </ul>
      {deliveries.some(({ unseen }) => unseen) && (
        <p role="status" className="flex gap-1.5 px-3.5 pt-2 text-warning text-xs/4">
          <EyeOff className="size-4" />
          {t("attachments.unseenBy", { model: model?.name ?? t("attachments.theModel") })}
        </p>
      )}
    </>
  );
}

/** The ids are joined, so that an equal list asks for nothing. */
function useForecast(agent: string, model: string, ids: string): Delivery[] {
  const [deliveries, setDeliveries] = useState<Delivery[]>([]);
  useEffect(() => {
    let current = true;
    const forecast = ids
      ? api.Attachments.Forecast({ agent, model, attachments: ids.split(",") })
      : Promise.resolve([]);
    // It fails for a file that has just been removed, and the next list follows at once.
    forecast.catch(() => []).then((found) => current && setDeliveries(found));
    return () => {
      current = false;
    };
  }, [agent, model, ids]);
  return deliveries;
}

/** The files that could not be attached, each with its cause. */
export function Refusals() {
  const { t } = useTranslation();
  const refused = useChips().filter(isRefused);
  if (!refused.length) return null;
  return (
    <div role="alert" className="flex items-start gap-2 rounded-lg bg-danger-soft py-1.5 pr-1.5 pl-3">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard */}
      <ul tabIndex={0} className="wrap-anywhere flex max-h-32 min-w-0 flex-1 flex-col gap-1 overflow-y-auto py-1">
        {refused.map(({ attachment, error }) => (
          <li key={attachment.id}>
            {error && !error.code.includes("file_") && `${attachment.name}: `}
            {error && faultText(error)}
          </li>
        ))}
      </ul>
      <IconButton
        icon={X}
        label={t("close")}
        onClick={() => {
          refused.forEach(removeChip);
          focusComposer();
        }}
      />
    </div>
  );
}
