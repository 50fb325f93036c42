import { Plus, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { cardsOf, shown, useAnswerer, useRoster } from "../agents/roster";
import type { Offer, Rival } from "../api/api.gen";
import { send } from "../composer/sending";
import { Button, IconButton } from "../ui/Button";
import { closeDialog, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";

const most = 6;

const rivalOf = (offer: Offer | undefined): Rival => ({ agent: offer?.agent.id ?? "", model: offer?.defaultModel });

/** Picks who gets the message in the composer. */
export function CompareDialog() {
  const { t } = useTranslation();
  const roster = useRoster((agents) => agents.roster);
  const cards = roster ? cardsOf(roster) : [];
  const { offer = cards[0], model } = useAnswerer() ?? {};
  const [rivals, setRivals] = useState<Rival[]>(() => {
    const otherModel = offer?.models.find((ref) => ref !== model?.ref);
    const alike = cards.find((card) => card !== offer && !card.agent.coding === !offer?.agent.coding);
    return [
      { ...rivalOf(offer), model: model?.ref },
      otherModel ? { ...rivalOf(offer), model: otherModel } : rivalOf(alike ?? offer),
    ];
  });
  async function compare() {
    closeDialog();
    send({ rivals });
  }
  return (
    <Dialog title={t("compare.title")} className="max-w-lg">
      <div className="overflow-y-auto px-5 pb-5">
        <Form submit={t("compare.send", { count: rivals.length })} act={compare} onCancel={closeDialog}>
          <p className="text-muted">{t("compare.lead")}</p>
          {rivals.map((rival, at) => {
            const models = cards.find(({ agent }) => agent.id === rival.agent)?.models ?? [];
            return (
              <div key={at} className="flex items-center gap-2 *:not-last:min-w-0 *:not-last:flex-1">
                <Select
                  aria-label={`${t("place.agent")} ${at + 1}`}
                  value={rival.agent}
                  onChange={({ target }) =>
                    setRivals(rivals.with(at, rivalOf(cards.find(({ agent }) => agent.id === target.value))))
                  }
                >
                  {cards.map(({ agent }) => (
                    <option key={agent.id} value={agent.id}>
                      {shown(agent, "name")}
                    </option>
                  ))}
                </Select>
                {models.length > 0 && (
                  <Select
                    aria-label={`${t("coding.model")} ${at + 1}`}
                    value={rival.model}
                    onChange={({ target }) => setRivals(rivals.with(at, { ...rival, model: target.value }))}
                  >
                    {models.map((ref) => (
                      <option key={ref}>{ref}</option>
                    ))}
                  </Select>
                )}
                <IconButton
                  icon={X}
                  label={t("compare.remove")}
                  disabled={rivals.length <= 2}
                  onClick={() => setRivals(rivals.toSpliced(at, 1))}
                />
              </div>
            );
          })}
          {rivals.length < most && (
            <Button className="self-start" onClick={() => setRivals([...rivals, rivalOf(offer)])}>
              <Plus />
              {t("compare.add")}
            </Button>
          )}
        </Form>
      </div>
    </Dialog>
  );
}
