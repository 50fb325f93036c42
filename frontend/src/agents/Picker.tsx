import { Check, Import, SquareTerminal } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Offer, Roster } from "../api/api.gen";
import { focusComposer, openDialog, openScreen } from "../app/navigation";
import { openImport } from "../history/open";
import { useMe } from "../people/me";
import { useConversations } from "../sidebar/conversations";
import { Button } from "../ui/Button";
import { later } from "../ui/later";
import { Select } from "../ui/Select";
import { report } from "../ui/toasts";
import { cardsOf, shown, tagOf, useAnswerer, useRoster } from "./roster";

const Welcome = later(async () => (await import("../settings/Welcome")).Welcome);

/** What a new conversation shows. */
export function Picker() {
  const { t } = useTranslation();
  const admin = useMe((me) => me?.account.admin);
  const roster = useRoster((agents) => agents.roster);
  const chosen = useAnswerer()?.offer;
  const firstRun = useConversations(
    (list) => list.rows?.length === 0 && !list.sections.length && !list.filter && !list.archived,
  );
  if (!roster || admin === undefined) return null;
  if (roster.models.length === 0 && !cardsOf(roster).some(({ agent }) => agent.coding)) {
    return admin ? (
      <Welcome />
    ) : (
      <h1 className="column grid h-full place-items-center text-center text-sm">{t("people.noModels")}</h1>
    );
  }
  if (!chosen) {
    return (
      <div className="column flex h-full flex-col items-center justify-center gap-4 text-center">
        <h1 className="max-w-md text-sm">{t("agents.noCards")}</h1>
        <Button onClick={() => openScreen("agents")}>{t("agents.open")}</Button>
      </div>
    );
  }
  return (
    <div className="flex h-full overflow-y-auto">
      <div className="column @container m-auto pb-8">
        <h1 className="wrap-anywhere text-center font-semibold text-3xl tracking-tight">
          {shown(chosen.agent, "name")}
        </h1>
        <p className="wrap-anywhere mt-2 min-h-5 text-center text-muted text-sm">
          {shown(chosen.agent, "description")}
        </p>
        <div
          role="radiogroup"
          aria-label={t("agents.title")}
          className="mt-8 grid @2xl:grid-cols-3 @md:grid-cols-2 grid-cols-1 gap-2.5"
        >
          {cardsOf(roster).map((offer) => (
            <label
              key={offer.agent.id}
              data-card
              className="relative rounded-lg border px-3 py-2.5 outline-accent hover:bg-hover has-checked:border-accent has-checked:bg-accent-soft has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name="agent"
                checked={offer === chosen}
                className="absolute inset-0 size-full appearance-none opacity-0"
                onChange={() => useRoster.setState({ picked: offer.agent.id })}
                // The arrow keys also click, and keep the focus among the cards.
                onClick={(event) => event.detail > 0 && focusComposer()}
                onKeyUp={(event) => event.key === "Enter" && focusComposer()}
              />
              <span className="flex items-center gap-1.5">
                <span className="truncate font-medium">{shown(offer.agent, "name")}</span>
                <span className="max-w-[45%] shrink-0 truncate rounded border border-line-strong px-1 text-muted text-xs">
                  {tagOf(offer)}
                </span>
                <Check className={`ml-auto text-accent ${offer === chosen ? "" : "invisible"}`} />
              </span>
              <span className="mt-1 line-clamp-2 text-muted text-xs">{shown(offer.agent, "description")}</span>
              <Whose offer={offer} />
            </label>
          ))}
        </div>
        {admin && roster.models.length === 0 && !chosen.agent.coding && (
          <Button className="mx-auto mt-5 flex!" onClick={() => openDialog({ name: "settings", tab: "providers" })}>
            {t("composer.noModel")}
          </Button>
        )}
        {roster.offers.some(({ agent }) => agent.project) && roster.projects.length > 0 && (
          <CurrentProject roster={roster} />
        )}
        {firstRun && admin && (
          <div className="mt-5 flex flex-wrap justify-center gap-2">
            <Button look="quiet" onClick={() => openDialog({ name: "coder" })}>
              <SquareTerminal />
              {t("coding.addOne")}
            </Button>
            <Button look="quiet" onClick={() => openImport()}>
              <Import />
              {t("history.open")}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}

function Whose({ offer: { by, keyHolders } }: { offer: Offer }) {
  const { t } = useTranslation();
  if (!by && !keyHolders) return null;
  return (
    <span className="mt-1 block text-muted text-xs">
      {by && t("permissions.by", { name: by })}
      {keyHolders && (
        <span className="block text-warning">{t("permissions.onKey", { names: keyHolders.join(", ") })}</span>
      )}
    </span>
  );
}

function CurrentProject({ roster }: { roster: Roster }) {
  const { t } = useTranslation();
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Select is one
    <label className="mt-5 flex flex-wrap items-center justify-center gap-2 text-muted">
      {t("place.agentsFirst")}
      <Select
        value={roster.currentProject}
        onChange={(event) => api.Agents.SetCurrentProject({ id: event.target.value }).catch(report)}
      >
        <option value="">{t("projects.none")}</option>
        {roster.projects.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </label>
  );
}
