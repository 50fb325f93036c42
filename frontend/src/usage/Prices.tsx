import { Pencil } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { ModelPrice } from "../api/api.gen";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Form } from "../ui/Form";
import { Section } from "../ui/fields";
import { report } from "../ui/toasts";
import { Amount } from "./Amount";
import { formatRate, toDollars } from "./figures";
import { useMetered } from "./useMetered";

/** A router offers hundreds of models. */
const mostShown = 20;

const loadPrices = () => api.Credits.Prices();

export function Prices({ editable }: { editable: boolean }) {
  const { t } = useTranslation();
  const { value: prices = [], fault } = useMetered(loadPrices);
  const [sought, setSought] = useState("");
  const found = prices.filter(({ model }) => model.toLowerCase().includes(sought.trim().toLowerCase()));
  return (
    <Section title={t("credits.prices")} lead={t("credits.pricesLead")}>
      {fault && <FaultMessage fault={fault} />}
      {(prices.length > mostShown || sought) && (
        <input
          type="search"
          className="field"
          aria-label={t("credits.findModel")}
          placeholder={t("credits.findModel")}
          value={sought}
          onChange={(event) => setSought(event.target.value)}
        />
      )}
      <ul>
        {found.slice(0, mostShown).map((price) => (
          <PriceRow key={price.model} price={price} editable={editable} />
        ))}
      </ul>
      {sought && !found.length && <p className="text-muted">{t("credits.noModel")}</p>}
      {found.length > mostShown && (
        <p className="text-muted text-xs">{t("credits.moreModels", { models: found.length - mostShown })}</p>
      )}
    </Section>
  );
}

function PriceRow({ price, editable }: { price: ModelPrice; editable: boolean }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const { model, rate, source } = price;
  const name = model === "default" ? t("credits.otherModels") : model;
  return (
    <li className="flex flex-col gap-2 border-b py-1.5 last:border-0">
      <div className="flex items-center gap-2">
        <div className="wrap-anywhere min-w-0 flex-1">
          <p>{name}</p>
          <p className="text-muted text-xs">{t(`credits.source.${source}`)}</p>
        </div>
        <p className="text-right tabular-nums">
          {Object.values(rate).some(Boolean)
            ? t("credits.rate", { input: formatRate(rate.input), output: formatRate(rate.output) })
            : t("credits.free")}
        </p>
        {editable && (
          <IconButton
            icon={Pencil}
            label={t("credits.changePrice", { name })}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        )}
      </div>
      {open && <PriceForm price={price} onClose={() => setOpen(false)} />}
    </li>
  );
}

function PriceForm({ price: { model, rate, source }, onClose }: { price: ModelPrice; onClose(): void }) {
  const { t } = useTranslation();
  // The cache's prices start empty where they follow the input's, so that two zeros make a model free.
  const unlessAsInput = (money: number) => (money === rate.input ? "" : String(toDollars(money)));
  const [typed, setTyped] = useState({
    input: String(toDollars(rate.input)),
    output: String(toDollars(rate.output)),
    cacheRead: unlessAsInput(rate.cacheRead),
    cacheWrite: unlessAsInput(rate.cacheWrite),
  });
  const reset = () => api.Credits.SetPrice({ model, reset: true }).then(onClose, report);
  return (
    <div className="mb-1 rounded-lg bg-panel p-3">
      <Form
        submit={t("credits.save")}
        disabled={!typed.input.trim() || !typed.output.trim()}
        act={() => api.Credits.SetPrice({ model, ...typed }).then(onClose)}
        onCancel={onClose}
        extra={source === "set" && <Button onClick={reset}>{t("credits.reset")}</Button>}
      >
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {(["input", "output", "cacheRead", "cacheWrite"] as const).map((part) => (
            <Amount
              key={part}
              autoFocus={part === "input"}
              label={t(`credits.${part}`)}
              placeholder={part.startsWith("cache") ? t("credits.asInput") : undefined}
              value={typed[part]}
              onChange={(value) => setTyped({ ...typed, [part]: value })}
            />
          ))}
        </div>
        <p className="text-muted text-xs">{t("credits.priceHint")}</p>
      </Form>
    </div>
  );
}
